"""Seeing and sharing pages: a local server, QR codes and a gallery."""
