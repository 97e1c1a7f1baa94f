"""Pages together with their files: a folder, a zip, or a page whose code is minified."""
