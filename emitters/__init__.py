"""The built-in emitters. golf finds them through the golf.emitters entry points."""
