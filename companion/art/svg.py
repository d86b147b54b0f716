"""A drawing as SVG that a strict content security policy accepts: no styles, scripts or outside fonts."""

from html import escape

from companion.art.drawing import Box, Drawing, Item, Oval, Paint, Path, Placed, Text
from companion.art.scripts import right_to_left

_FONTS = "Verdana,'DejaVu Sans',sans-serif"
_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF), "\ufffd")


def _number(value: float, digits: int = 1) -> str:
    return f"{round(value, digits) + 0:g}"


def _tag(name: str, content: str = "", **attributes: str | float | None) -> str:
    pairs = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else _number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{pairs}>{content}</{name}>" if content else f"<{name}{pairs}/>"


def _painted(name: str, paint: Paint, **geometry: str | float | None) -> str:
    return _tag(
        name,
        "",
        **geometry,
        fill=paint.fill,
        stroke=paint.stroke,
        stroke_width=paint.width if paint.stroke and paint.width != Paint().width else None,
        stroke_dasharray=paint.dash and " ".join(map(_number, paint.dash)),
    )


def _text(text: Text) -> str:
    return _tag(
        "text",
        escape(text.text.translate(_NOT_XML), quote=False),
        x=text.x,
        y=text.y,
        font_size=text.size,
        fill=text.color,
        text_anchor=None if text.anchor == "middle" else text.anchor,
        font_weight=None if text.bold else "normal",
        direction="rtl" if text.anchor == "middle" and right_to_left(text.text) else None,
        stroke=text.halo and text.halo[0],
        stroke_width=text.halo and text.halo[1],
        paint_order=text.halo and "stroke",
    )


def _placed(placed: Placed, definitions: dict[str, str]) -> str:
    transform = f"translate({_number(placed.x)} {_number(placed.y)})"
    if placed.turn:
        transform += f"rotate({_number(placed.turn)})"
    if placed.scale != 1:
        transform += f"scale({_number(placed.scale, 3)})"
    figure = placed.figure
    if not figure.name:
        return _tag("g", _elements(figure.items, definitions), transform=transform)
    if figure.name not in definitions:
        definitions[figure.name] = _tag("g", _elements(figure.items, definitions), id=figure.name)
    return _tag("use", href=f"#{figure.name}", transform=transform)


def _element(item: Item, definitions: dict[str, str]) -> str:
    match item:
        case Path(data, paint):
            return _painted("path", paint, d=data)
        case Oval(x, y, rx, ry, paint) if rx == ry:
            return _painted("circle", paint, cx=x, cy=y, r=rx)
        case Oval(x, y, rx, ry, paint):
            return _painted("ellipse", paint, cx=x, cy=y, rx=rx, ry=ry)
        case Box(x, y, width, height, radius, paint):
            return _painted("rect", paint, x=x, y=y, width=width, height=height, rx=radius or None)
        case Text():
            return _text(item)
        case Placed():
            return _placed(item, definitions)


def _elements(items: tuple[Item, ...], definitions: dict[str, str]) -> str:
    return "".join(_element(item, definitions) for item in items)


def to_svg(drawing: Drawing) -> str:
    definitions: dict[str, str] = {}
    body = _elements(drawing.items, definitions)
    return _tag(
        "svg",
        _tag("defs", "".join(definitions.values())) + body,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {drawing.size:g} {drawing.size:g}",
        fill="none",
        stroke_width=Paint().width,
        stroke_linecap="round",
        stroke_linejoin="round",
        font_family=_FONTS,
        font_weight="bold",
        text_anchor="middle",
    )
