"""Words to the table, and whispers between the GM and one guest.

They are kept apart from the journal, so no search, recap, site or undo ever meets them.
"""

from dataclasses import replace

from sequelae.campaign.access.invitations import Invitations
from sequelae.campaign.campaign import Campaign
from sequelae.i18n import N_, _
from sequelae.rules.fields import line_field
from sequelae.store import requests
from sequelae.store.models import MessageRow
from sequelae.store.requests import Message
from sequelae.text import fold
from sequelae.value import Value

WORDS = line_field("text", N_("Message"), required=True)


class MessageView(Value, kw_only=True):
    id: int
    player: str | None
    """Who speaks; None for the GM."""
    whisper: str | None
    """The guest who alone shares it with the GM."""
    text: str
    sent_at: str
    mine: bool

    @property
    def heading(self) -> str:
        speaker = self.player or _("GM")
        if self.whisper is None:
            return speaker
        return _("{speaker} whispers to {listener}").format(
            speaker=speaker, listener=_("the GM") if self.player else self.whisper
        )


class Talk:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def _view(self, message: Message) -> MessageView:
        return MessageView(
            id=message.id,
            player=None if message.from_gm else message.author,
            whisper=message.whisper,
            text=message.text,
            sent_at=message.made_at,
            mine=(message.from_gm, message.author) == (self._campaign.viewer.gm, self._campaign.author),
        )

    def messages(self, limit: int, after: int = 0) -> list[MessageView]:
        """The last ones that the viewer may read, oldest first."""
        viewer = self._campaign.viewer
        logins = None if viewer.gm else [] if viewer.characters is None else [fold(self._campaign.author)]
        with self._campaign.storage.file.reading() as connection:
            return [self._view(message) for message in requests.read_messages(connection, logins, after, limit)]

    def say(self, text: str, to: str | None = None) -> MessageView:
        """To the table; or to one guest, if the GM speaks."""
        return self._send(text, None if to is None else Invitations(self._campaign).named(to).user)

    def whisper_to_gm(self, text: str) -> MessageView:
        return self._send(text, self._campaign.author)

    def _send(self, text: str, guest: str | None) -> MessageView:
        author, gm = self._campaign.author, self._campaign.viewer.gm
        message = Message(author=author, from_gm=gm, whisper=guest and fold(guest), text=WORDS.parse(text))
        with self._campaign.storage.file.writing() as connection:
            if not gm:
                requests.refuse_flood(connection, MessageRow, author)
            return self._view(replace(message, id=requests.write_message(connection, message)))
