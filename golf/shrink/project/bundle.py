"""A project with each page's modules, TypeScript and packages made into one module."""

import codecs
import json
import posixpath
import re
from collections.abc import Sequence
from typing import NamedTuple

import webencodings

from golf.base.charset import page_encoding
from golf.base.errors import GolfError
from golf.base.folder import Destination, Folder, Overlay, url_from
from golf.shrink.checks.reflection import reflection_of
from golf.shrink.checks.scripts import imports_of, without_comments
from golf.shrink.pages import has_policy
from golf.shrink.project.esbuild import BUILD_IT_FIRST, Esbuild, EsbuildOutput, on_the_disk
from golf.shrink.project.imports import NeedsBundler, is_source
from golf.shrink.project.survey import ProjectSurvey
from golf.shrink.tree import Document, Element
from golf.shrink.write import markup

_PUBLIC = "public/"


class Bundled(NamedTuple):
    folder: Folder
    sources: frozenset[str] = frozenset()
    """The files that went into bundles."""
    was_needed: bool = False
    """Whether no browser could run the project without them."""
    notes: tuple[str, ...] = ()


def bundled(survey: ProjectSurvey, pages: Sequence[str], program: str, may_choose: bool) -> Bundled:
    """Pages that need it are bundled. If it `may_choose`, so is a lone page that imports."""
    needing = [name for name in pages if _needs_bundler(survey, name)]
    importing = [name for name in pages if _imports(survey, name) and not survey.mapped]
    chosen = needing or (importing if may_choose and len(importing) == 1 else [])
    if not chosen:
        return Bundled(survey.folder)
    files, sources = _public_files(survey.folder) if needing else {}, set[str]()
    sources |= {_PUBLIC + name for name in files}
    try:
        with on_the_disk(survey.folder) as root:
            for name in chosen:
                page = _Page(survey, name, is_needed=bool(needing))
                bundle = page.bundle(Esbuild(program, survey.folder, root))
                files |= page.files_with(bundle)
                sources |= bundle.sources.keys()
    except GolfError as error:
        if needing:
            raise
        return Bundled(survey.folder, notes=(f"modules were not bundled: {error.summary}",))
    return Bundled(Overlay(files, survey.folder), frozenset(sources), bool(needing))


def _needs_bundler(survey: ProjectSurvey, page: str) -> bool:
    return any(isinstance(each, NeedsBundler) for each in survey.faults_from(page, links=False))


def _imports(survey: ProjectSurvey, page: str) -> bool:
    names = survey.used_from(page, links=False, skip=("string", "guess"))
    return any(use.role == "import" for name in names for use in survey.uses_in[name])


def _public_files(folder: Folder) -> dict[str, bytes]:
    """Bundlers serve what is in `public/` from the top."""
    names = [name.removeprefix(_PUBLIC) for name in folder.names if name.startswith(_PUBLIC)]
    return {name: folder.read(_PUBLIC + name) for name in names if not folder.has(name)}


class _Page:
    def __init__(self, survey: ProjectSurvey, name: str, is_needed: bool) -> None:
        self._survey, self._name, self._is_needed = survey, name, is_needed
        self._source = survey.pages[name]
        self._document = self._source.document.copy()
        scripts = [each for each in self._document.root.walk() if each.is_script]
        self._queue = [each for each in scripts if self._is_module(each) or _is_deferred(each)]
        self._modules = [each for each in self._queue if self._is_module(each)]
        self._files = [target.name for each in self._modules if (target := self._file(each))]
        self._home = posixpath.dirname(self._files[-1] if self._files else name)

    def bundle(self, esbuild: Esbuild) -> EsbuildOutput:
        flags = [
            f"--external:{name}{'*' if name[-1:] == '/' else ''}" for name in self._survey.mapped
        ]
        # Such a claim would let esbuild drop the page's own scripts.
        if '"sideEffects"' in (self._survey.text_of("package.json") or ""):
            flags.append("--ignore-annotations")
        bundle = esbuild.bundle(self._entry(), self._name, flags)
        reflection = reflection_of([bundle.script])
        spelt = {word for text in bundle.sources.values() for word in re.findall(r"[\w$]+", text)}
        is_renamed = not spelt.issuperset(reflection.names)
        if reflection.sends_code and (is_renamed or not self._is_needed):
            raise self._refusal("turns functions into text, which bundling would change")
        if is_renamed:
            bundle = esbuild.bundle(self._entry(), self._name, [*flags, "--keep-names"])
        self._refuse_what_has_moved(bundle)
        return bundle

    def files_with(self, bundle: EsbuildOutput) -> dict[str, bytes]:
        """The page, loading the bundle in place of its modules, and the bundle's files."""
        stem = posixpath.join(self._home, self._name.replace("/", "-") + ".bundle")
        script, sheet = (
            url_from(self._name, Destination(stem + end, "")) for end in (".js", ".css")
        )
        files = {f"{stem}.js": bundle.script.encode()}
        first, *others = self._modules
        first.attributes, first.children = {"type": "module", "src": script}, []
        for parent in self._document.root.walk():
            parent.children = [child for child in parent.children if child not in others]
        if bundle.sheet:
            files[f"{stem}.css"] = _marked(bundle.sheet)
            link = Element("link", {"rel": "stylesheet", "href": sheet})
            self._document.head.children.append(link)
        return files | {self._name: _saved(self._document, self._source.page)}

    def _entry(self) -> str:
        """One module that runs the page's modules in their order."""
        if has_policy(self._source) or self._survey.base(self._name) != self._name:
            raise self._refusal("has a <base> or a Content Security Policy")
        if not self._modules:
            problem, fix = "imports from a classic script", "give that script type=module."
            raise GolfError(problem, file=self._name, fix=fix)
        if len(self._modules) > 1 and not self._is_needed:
            raise self._refusal("runs several modules, and an error in one must not stop the rest")
        start = self._queue.index(self._modules[0])
        is_in_a_row = self._queue[start : start + len(self._modules)] == self._modules
        if not is_in_a_row or any("src" not in each.attributes for each in self._modules[:-1]):
            problem = "has an inline module before another, or a deferred script between two"
            fix = "load one module, which imports the others."
            raise GolfError(problem, file=self._name, fix=fix)
        beside = posixpath.dirname(self._name) or "."
        paths = ("./" + posixpath.relpath(name, beside) for name in self._files)
        inline = "" if "src" in self._modules[-1].attributes else self._modules[-1].text
        return "".join(f"import {json.dumps(path)};" for path in paths) + inline

    def _refuse_what_has_moved(self, bundle: EsbuildOutput) -> None:
        """A URL that a module works out from its own must lead to the same file from the bundle."""
        code = without_comments(bundle.script)
        if found := re.search(r"import\.meta\.(?!url\b)[\w.]+|Worker\([^)]*\.tsx?\b", code):
            raise self._refusal(f"uses {found[0]:.60}, which only its own bundler understands")
        is_computed = any(url.startswith("import(") for url in imports_of(code))
        if is_computed and not self._is_needed:
            raise self._refusal("works out what to import")
        for name, text in bundle.sources.items() if "import.meta" in code else ():
            if "import.meta.url" in text and posixpath.dirname(name) != self._home:
                raise self._refusal(f"has {name}, which finds files from its own folder")

    def _refusal(self, problem: str) -> GolfError:
        return GolfError(problem, file=self._name, fix=BUILD_IT_FIRST)

    def _is_module(self, script: Element) -> bool:
        """Of the project's own. Some bundlers take a plain script for one, if it is TypeScript."""
        if "src" not in script.attributes:
            return script.type == "module"
        target = self._file(script)
        return bool(target and (script.type == "module" or is_source(target.name)))

    def _file(self, script: Element) -> Destination | None:
        return self._survey.file_at(script.attributes.get("src", ""), self._name)


def _is_deferred(script: Element) -> bool:
    return script.type == "module" or {"defer", "src"} <= script.attributes.keys()


def _saved(document: Document, original: bytes) -> bytes:
    encoding = page_encoding(original, guess_utf8=True)
    if encoding.startswith("utf"):
        return _marked(markup(document, omit_tags=False))
    codec = webencodings.lookup(encoding).codec_info.name
    return markup(document, codec, omit_tags=False).encode(codec, "replace")


def _marked(text: str) -> bytes:
    return (b"" if text.isascii() else codecs.BOM_UTF8) + text.encode()
