"""A race's printed rules, with a card for each kind of special space."""

from companion.art.leaflet import Card, Leaflet
from companion.base.text import Phrase
from companion.games.race.course import Course, course_of
from companion.rules.board import Space
from companion.rules.race import Race

_JUMPS = ("space.forward", "space.back", "space.to_win")


def space_cards(course: Course, language: str) -> list[Card]:
    board = course.board
    alike: dict[object, list[int]] = {}
    for number in sorted({*board.spaces, board.length}):
        space = board.spaces.get(number, Space())
        effects = course.explain(number).effects
        kinds = tuple("jump" if effect.key in _JUMPS else repr(effect) for effect in effects)
        if (picture := course.picture(number)) and not (number == board.start and len(effects) == 1):
            alike.setdefault((picture, space.name, space.saying, kinds), []).append(number)
    return [_card(course, numbers, language) for numbers in alike.values()]


def _jumps(sources: list[int], targets: list[int | None]) -> tuple[str, Phrase]:
    """Where spaces that are alike lead, as a list and as one sentence for them all."""
    if len(sources) == 2 and targets == sources[::-1]:
        return ", ".join(map(str, sources)), Phrase("sheet.rules.jump.other")
    if targets[:-1] == sources[1:]:
        return " › ".join(map(str, [*sources, targets[-1]])), Phrase("sheet.rules.jump.next")
    pairs = (f"{source}\u00a0›\u00a0{target}" for source, target in zip(sources, targets, strict=True))
    return ", ".join(pairs), Phrase("sheet.rules.jump.any")


def _card(course: Course, numbers: list[int], language: str) -> Card:
    board = course.board
    _, effects, saying, *_ = course.explain(numbers[0])
    space = board.spaces.get(numbers[0], Space())
    where = ", ".join(map(str, numbers))
    if len({board.spaces.get(number, space).go_to for number in numbers}) > 1:
        where, jump = _jumps(numbers, [board.spaces[number].go_to for number in numbers])
        effects = tuple(jump if effect.key in _JUMPS else effect for effect in effects)
    picture = course.picture(numbers[0]) or "star"
    return Card(
        course.figures[picture],
        course.tints[picture],
        course.name(numbers[0]).say(language),
        where,
        " ".join(effect.say(language) for effect in effects if not (saying and effect.key == "space.plain")),
        Phrase("sheet.rules.quoted", saying=saying).say(language) if saying else "",
    )


def race_leaflet(rules: Race, language: str) -> Leaflet:
    board, course = rules.board, course_of(rules)
    cards = space_cards(course, language)
    return Leaflet(
        color="#aee0ff",
        ends=(cards[0].figure, cards[-1].figure),
        ready=Phrase("sheet.rules.race.ready", most=rules.most_players, start=board.start),
        turn=Phrase("sheet.rules.race.turn"),
        win=Phrase(
            "sheet.rules.race.win", finish=board.length, how=Phrase(f"sheet.rules.finish.{board.finish}")
        ),
        heading=Phrase("sheet.rules.spaces"),
        cards=cards,
        signs=course.signs_used(),
    )
