"""Par le Fer et par le Verbe: fantasy, 2d5. A wound's grade comes from its damage against vigour, and it bleeds."""

from sequelae.rules.games.fer_et_verbe.game import FerEtVerbe

GAME = FerEtVerbe
