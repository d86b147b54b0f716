"""What the history lists about a game. It is stored when the game is put away, so listing replays nothing."""

from typing import Literal, NamedTuple, TypedDict

from companion.base.text import Phrase
from companion.store.checked import Damaged, Object, each, field, of_kind, optional, parse_object
from companion.store.people import with_people

Status = Literal["playing", "finished", "unfinished"]
_STORED_STATUSES: dict[str, Status] = {"finished": "finished", "unfinished": "unfinished"}


class PlayerSummary(TypedDict):
    """Who had a seat, and how they fared. `color` is a hex code, and `color_name` its name in the palette."""

    name: str
    color: str
    color_name: str
    shape: str
    bot: str | None
    phone: str | None
    person: str | None
    helper: str | None
    rolls: int
    captures: int
    captured: int
    missed: int


class Standing(NamedTuple):
    """A line of the leaderboard. Its `key` is the id of a person."""

    key: str
    name: str
    games: int
    wins: int


class Summary(NamedTuple):
    """`faces` counts how often each face came up, from 1 to 6. `started_at` is None if the date is unknown.

    A finished game may have an empty `ranking`, and then nobody won it. It `can_resume` if someone has won
    and the others were still playing for places.
    """

    id: int
    game: str
    title: Phrase
    players: tuple[PlayerSummary, ...]
    ranking: tuple[int, ...]
    status: Status
    rolls: int
    faces: tuple[int, ...]
    started_at: int | None
    can_resume: bool

    def standings(self) -> list[Standing]:
        """What this game adds to the leaderboard. A person whom an old game lists twice counts once."""
        if self.status != "finished":
            return []
        names = {each["person"]: each["name"] for each in self.players if each["person"] and not each["bot"]}
        winners = [
            self.players[index]["person"] for index in self.ranking[:1] if not self.players[index]["bot"]
        ]
        return [
            Standing(person, name, games=1, wins=int(person in winners)) for person, name in names.items()
        ]

    def to_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "game": self.game,
            "title": self.title.to_json(),
            "players": list(self.players),
            "ranking": list(self.ranking),
            "status": self.status,
            "rolls": self.rolls,
            "faces": list(self.faces),
            "started_at": self.started_at,
            "can_resume": self.can_resume,
        }


def _parse_phrase(stored: Object) -> Phrase:
    phrase = Phrase(field(stored, "key", str))
    for name, value in field(stored, "values", dict).items():
        phrase.values[name] = value if isinstance(value, str | int) else _parse_phrase(of_kind(value, dict))
    return phrase


def _parse_player(stored: Object) -> PlayerSummary:
    return PlayerSummary(
        name=field(stored, "name", str),
        color=field(stored, "color", str),
        color_name=field(stored, "color_name", str),
        shape=field(stored, "shape", str),
        bot=optional(stored, "bot", str),
        phone=optional(stored, "phone", str),
        person=optional(stored, "person", str),
        helper=optional(stored, "helper", str),
        rolls=field(stored, "rolls", int),
        captures=field(stored, "captures", int),
        captured=field(stored, "captured", int),
        missed=field(stored, "missed", int),
    )


def parse_summary(text: object) -> Summary:
    stored = parse_object(of_kind(text, str))
    players = tuple(map(_parse_player, with_people(each(stored, "players", dict))))
    ranking, faces = each(stored, "ranking", int), each(stored, "faces", int)
    status = _STORED_STATUSES.get(field(stored, "status", str))
    if status is None or len(faces) != 6 or not set(ranking) <= set(range(len(players))):
        raise Damaged("a game's summary makes no sense")
    return Summary(
        id=field(stored, "id", int),
        game=field(stored, "game", str),
        title=_parse_phrase(field(stored, "title", dict)),
        players=players,
        ranking=ranking,
        status=status,
        rolls=field(stored, "rolls", int),
        faces=faces,
        started_at=optional(stored, "started_at", int),
        can_resume=status == "unfinished" or bool(optional(stored, "can_resume", bool)),
    )
