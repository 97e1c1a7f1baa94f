"""The direct translation: each statement and function of the rules becomes one in JavaScript.

The rules are translated over and over, and each pass learns more about the types and ranges
that their values can have. Once a pass learns nothing, its JavaScript is right for all of them.
"""
