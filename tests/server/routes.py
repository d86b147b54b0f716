import re

from companion.server.app import create_app


def paths(table, *methods):
    """Every route of these methods, with something in each blank."""
    for rule in create_app(table.parts, table.streams, table).url_map.iter_rules():
        for method in rule.methods.intersection(methods):
            yield method, re.sub(r"<.*?>", "1", re.sub(r"<any\((\w+).*?>", r"\1", rule.rule))
