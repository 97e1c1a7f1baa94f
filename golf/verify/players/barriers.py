"""Markup that stops a whole page from being played, however right its screens are."""

from base64 import b64encode
from hashlib import new as new_hash

from selectolax.lexbor import LexborHTMLParser

from golf.verify.shown import Fault

_HASHES = ("sha256", "sha384", "sha512")


def check_stays(tree: LexborHTMLParser) -> None:
    """The page and its links must not lead somewhere else."""
    base = tree.css_first("base[href]")
    if base and (href := (base.attributes["href"] or "").strip()) and href[0] not in "?#":
        raise Fault(f"<base href={href}> makes every link leave the page")
    if _headers(tree, "refresh"):
        raise Fault("<meta http-equiv=refresh> takes the player away from the screen")


def check_allowed(tree: LexborHTMLParser, code: str, nonce: str | None, is_handler: bool) -> None:
    """Whether the page's own Content-Security-Policy lets this inline script run."""
    for policy in _headers(tree, "content-security-policy"):
        parts = [part.split() for part in policy.split(";") if part.strip()]
        directives = {name.lower(): sources for name, *sources in reversed(parts)}
        names = (
            "script-src-attr" if is_handler else "script-src-elem",
            "script-src",
            "default-src",
        )
        sources = next((directives[name] for name in names if name in directives), None)
        if sources is not None and not _allows(sources, code, nonce, is_handler):
            raise Fault("its Content-Security-Policy blocks its script")


def _allows(sources: list[str], code: str, nonce: str | None, is_handler: bool) -> bool:
    if ("eval(" in code or "Function(" in code) and "'unsafe-eval'" not in sources:
        return False
    pins = [each for each in sources if each.startswith(("'nonce-", "'sha", "'strict-dynamic"))]
    if not pins:
        return "'unsafe-inline'" in sources
    digests = (
        f"'{name}-{b64encode(new_hash(name, code.encode()).digest()).decode()}'" for name in _HASHES
    )
    is_hashed = any(digest in pins for digest in digests)
    if is_handler:
        return is_hashed and "'unsafe-hashes'" in sources
    return is_hashed or f"'nonce-{nonce}'" in pins


def _headers(tree: LexborHTMLParser, name: str) -> list[str]:
    return [
        meta.attributes.get("content") or ""
        for meta in tree.css("meta[http-equiv]")
        if (meta.attributes["http-equiv"] or "").lower() == name
    ]
