"""The public surface as plain data. Run as a script, it prints the record of a release."""

import dataclasses
import inspect
import json
import typing
from importlib import import_module

import click

from golf.cli.group import cli

PUBLIC_MODULES = ("golf", "golf.api", "golf.emitter", "golf.testing")


def parameters(function):
    """Name, kind and default of each parameter. `**options` stands for the keys that it takes."""
    found = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.VAR_KEYWORD and typing.get_args(each.annotation):
            keys = typing.get_type_hints(typing.get_args(each.annotation)[0])
            found += [[key, "KEYWORD_ONLY", "optional"] for key in sorted(keys)]
        else:
            default = "required" if each.default is each.empty else repr(each.default)
            found.append([each.name, each.kind.name, default])
    return found


def described(thing):
    if inspect.isfunction(thing):
        return {"parameters": parameters(thing)}
    if not inspect.isclass(thing):
        return {"members": {member: {} for member in sorted(thing)}}
    ours = [base for base in thing.__mro__ if base.__module__.startswith("golf")]
    names = {name for base in ours for name in vars(base) if not name.startswith("_")}
    if dataclasses.is_dataclass(thing):
        names |= {field.name for field in dataclasses.fields(thing)}
    members = {name: getattr(thing, name, None) for name in sorted(names)}
    return {
        "parameters": parameters(thing),
        "members": {
            name: {"parameters": parameters(member)} if inspect.isroutine(member) else {}
            for name, member in members.items()
        },
    }


def flags(command):
    return {
        spelling: {
            "default": repr(each.to_info_dict()["default"]),
            "takes": "nothing" if getattr(each, "is_flag", False) else "a value",
            "required": each.required,
            "members": {choice: {} for choice in getattr(each.type, "choices", ())},
        }
        for each in command.params
        for spelling in each.opts
    }


def surface():
    context = click.Context(cli)
    modules = {name: import_module(name) for name in PUBLIC_MODULES}
    return {
        **{
            f"{name}.{export}": described(getattr(module, export))
            for name, module in modules.items()
            for export in module.__all__
        },
        **{
            f"golf {name} {spelling}": flag
            for name in cli.list_commands(context)
            for spelling, flag in flags(cli.get_command(context, name)).items()
        },
    }


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(each)}" for name, each in surface().items())
    print("{\n" + ",\n".join(lines) + "\n}")
