"""What a space is called and what it does, in words."""

from typing import NamedTuple

from companion.base.text import Phrase


class Explanation(NamedTuple):
    """`picture` is a picture's name, and `activity` something for the family to do, such as `wash-hands`."""

    title: Phrase
    effects: tuple[Phrase, ...]
    saying: Phrase | None = None
    picture: str | None = None
    activity: str | None = None

    def announcement(self) -> Phrase:
        """What the table says when a piece stops on the space."""
        if self.saying:
            return Phrase("event.saying", title=self.title, saying=self.saying)
        return Phrase("event.visited", title=self.title)


def explained(key: str, saying: Phrase | None = None, picture: str | None = None) -> Explanation:
    """For a space or a rule whose title is the text `key`, and whose one effect is the text `key.effect`."""
    return Explanation(Phrase(key), (Phrase(f"{key}.effect"),), saying, picture)
