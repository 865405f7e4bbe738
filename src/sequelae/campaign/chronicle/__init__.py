"""The journal told as a story: chapters, characters' lives, the memorial, records and recaps."""

from sequelae.campaign.chronicle.book import Chronicle
from sequelae.campaign.chronicle.chapters import Chapter, Heading, period_title
from sequelae.campaign.chronicle.fingerprints import Fingerprints, digest
from sequelae.campaign.chronicle.lives import Life, Lifeline, Thread
from sequelae.campaign.chronicle.looks import RecordsLooks, look_at
from sequelae.campaign.chronicle.news import News, before_last_session, news_since
from sequelae.campaign.chronicle.omissions import left_out_of_the_chronicle
from sequelae.campaign.chronicle.passage import Passage
from sequelae.campaign.chronicle.people import Renaming, by_character, former_names
from sequelae.campaign.chronicle.recap import (
    Patient,
    Recap,
    character_recap,
    left_out,
    left_out_of,
    party_recap,
    period_recap,
)
from sequelae.campaign.chronicle.records import Epitaph, Record
from sequelae.campaign.chronicle.sources import Actor
from sequelae.campaign.chronicle.steps import as_steps, with_repeats_counted
