from sequelae.cli.registry import Theme
from sequelae.i18n import N_

theme = Theme(N_("Odds"))
