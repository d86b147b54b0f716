"""A race's printed rules, with a card for each kind of special space."""

from companion.art.leaflet import Card, Leaflet, card
from companion.base.text import Phrase
from companion.games.race.course import Course
from companion.rules.board import Space

_JUMPS = ("space.forward", "space.back", "space.to_win")


def _cards(course: Course, language: str) -> list[Card]:
    board = course.board
    alike: dict[object, list[int]] = {}
    for number in sorted({*board.spaces, board.length}):
        space = board.spaces.get(number, Space())
        effects = course.about[number].effects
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
    first, about = numbers[0], course.about[numbers[0]]
    effects = tuple(effect for effect in about.effects if not (about.saying and effect.key == "space.plain"))
    targets = [course.board.spaces.get(number, Space()).go_to for number in numbers]
    where = ", ".join(map(str, numbers))
    if len(set(targets)) > 1:
        where, jump = _jumps(numbers, targets)
        effects = tuple(jump if effect.key in _JUMPS else effect for effect in effects)
    about = about._replace(title=course.name(first), effects=effects)
    return card(about, course.figure(first), course.tint(first), language, where)


def race_leaflet(course: Course, most_players: int, language: str) -> Leaflet:
    board, cards = course.board, _cards(course, language)
    how = Phrase(f"sheet.rules.finish.{board.finish}")
    return Leaflet(
        color="#aee0ff",
        ends=(cards[0].figure, cards[-1].figure),
        ready=Phrase("sheet.rules.race.ready", most=most_players, start=board.start),
        turn=Phrase("sheet.rules.race.turn"),
        win=Phrase("sheet.rules.race.win", finish=board.length, how=how),
        heading=Phrase("sheet.rules.spaces"),
        cards=cards,
        signs=frozenset(sign for number in board.spaces for sign, _ in course.signs(number)),
    )
