"""Library functions that are easiest to say in Python. They are translated like the rules.

None of this is ever run, so it keeps to the Python that compiles, and one cannot call another.
A module's `FUNCTIONS` and `METHODS` say what each stands for, where no handler takes the call.
"""
