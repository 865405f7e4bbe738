"""Chat messages to the whole table, and private messages (whispers) between the GM and one guest, or two players.

The GM reads every whisper, since they are all in the GM's campaign file.

Messages are stored apart from the journal, so they never appear in a search, a recap or the site, and undo does not
affect them.
"""

from sequelae.campaign.access.invitations import Invitations
from sequelae.campaign.campaign import Campaign
from sequelae.campaign.requests.presence import Presence
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import limits
from sequelae.rules.fields import NumberField, line_field
from sequelae.store import requests, talk
from sequelae.store.models import MessageRow
from sequelae.text import fold, shortened
from sequelae.value import Value

WORDS = line_field("text", N_("Message"), required=True)
_LINE_NUMBER = NumberField("line", N_("Line"), required=True, minimum=1, maximum=limits.SEED)


class MessageView(Value, kw_only=True):
    """A line of table talk, as one viewer reads it."""

    id: int
    player: str | None
    """The player who speaks, or None for the GM."""
    whisper: str | None
    """The guest who sends the whisper or receives it from the GM, or None if the whole table can read the message."""
    listener: str | None
    """The player who receives the whisper, if it comes from another player."""
    text: str
    sent_at: str
    mine: bool

    @property
    def heading(self) -> str:
        speaker = self.player or _("GM")
        if self.whisper is None:
            return speaker
        listener = (self.listener or _("the GM")) if self.player else self.whisper
        return _("{speaker} whispers to {listener}").format(speaker=speaker, listener=listener)


class Talk:
    """The table talk of a campaign, for its viewer to read and to add to."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def _view(self, message: MessageRow) -> MessageView:
        return MessageView(
            id=message.id,
            player=None if message.from_gm else message.author,
            whisper=message.whisper,
            listener=message.listener,
            text=message.text,
            sent_at=message.made_at,
            mine=(message.from_gm, message.author) == (self._campaign.viewer.gm, self._campaign.author),
        )

    def _logins(self) -> list[str] | None:
        """Return the logins whose whispers the viewer may read. The GM, who reads them all, gets None."""
        viewer = self._campaign.viewer
        if viewer.gm:
            return None
        return [] if viewer.characters is None else [fold(self._campaign.author)]

    def messages(self, limit: int, after: int = 0) -> list[MessageView]:
        """Return the last messages that the viewer may read, oldest first."""
        logins = self._logins()
        with self._campaign.storage.file.reading() as connection:
            return [self._view(message) for message in talk.read_messages(connection, logins, after, limit)]

    def listeners(self) -> dict[str, str]:
        """Return the names of those whom the viewer can whisper to, by login.

        A player's own login stands for their conversation with the GM.
        """
        players = {fold(name): name for name in Presence(self._campaign).players()}
        if self._campaign.viewer.gm:
            return players
        own = fold(self._campaign.author)
        players.pop(own, None)
        return {own: _("the GM"), **players}

    def current_whisper(self) -> str | None:
        """Return the key of `listeners` to which the viewer's next message goes by default, or None if it is public.

        If the viewer's last message was a whisper, the next one stays in that conversation. Otherwise, if a whisper has
        arrived since, the next message answers it, so that the answer does not reach the whole table by mistake.
        """
        author = self._campaign.author
        gm = self._campaign.viewer.gm
        with self._campaign.storage.file.reading() as connection:
            sent = talk.last_sent(connection, author, gm=gm)
            received = talk.last_whisper_to(connection, None if gm else fold(author))
        if sent and (sent.whisper or received is None or received.id < sent.id):
            return sent.listener or sent.whisper
        return received.whisper if received else None

    def may_delete(self, message: MessageView) -> bool:
        return message.mine or self._campaign.viewer.gm

    def delete(self, number: int | str) -> MessageView:
        """Erase a line for everyone, and return what it said."""
        line = _LINE_NUMBER.require(number)
        with self._campaign.storage.file.writing() as connection:
            message = talk.find_message(connection, self._logins(), line)
            if message is None:
                raise Refused(_("There is no line #{number} in the table talk.").format(number=line), field="line")
            view = self._view(message)
            if not self.may_delete(view):
                raise Refused(_("Only its sender or the GM can delete a line."), field="line")
            talk.erase_message(connection, line)
        return view

    def say(self, text: str, to: str | None = None) -> MessageView:
        """Send a line to the whole table. With `to`, whisper it to that guest. A player's own name means the GM."""
        if to is None:
            return self._send(text, None)
        if self._campaign.viewer.gm:
            return self._send(text, Invitations(self._campaign).named(to).user)
        author = self._campaign.author
        if fold(to) not in self.listeners():
            raise Refused(_("No guest is called “{name}”.").format(name=shortened(to)), field="to")
        return self._send(text, author, None if fold(to) == fold(author) else fold(to))

    def whisper_to_gm(self, text: str) -> MessageView:
        return self._send(text, self._campaign.author)

    def _send(self, text: str, guest: str | None, listener: str | None = None) -> MessageView:
        author = self._campaign.author
        gm = self._campaign.viewer.gm
        words = WORDS.require(text)
        message = MessageRow(author=author, from_gm=gm, whisper=guest and fold(guest), listener=listener, text=words)
        with self._campaign.storage.file.writing() as connection:
            if not gm:
                requests.refuse_flood(connection, MessageRow, author)
            talk.write_message(connection, message)
        return self._view(message)
