"""`--code minify`: scripts and sheets, rewritten by established minifiers."""
