import re

from companion.server.app import Application


def paths(table, *methods):
    """Every route of these methods, with something in each blank."""
    apps = Application(table.parts, table.streams).apps()
    for rule in (rule for app in apps for rule in app.url_map.iter_rules()):
        for method in rule.methods.intersection(methods):
            yield method, re.sub(r"<.*?>", "1", re.sub(r"<any\((\w+).*?>", r"\1", rule.rule))
