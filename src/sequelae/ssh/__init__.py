"""The shared table over SSH: one server, and a process on a pseudo-terminal for each connection."""

import warnings

# AsyncSSH names obsolete algorithms as it is imported, which its cryptography library reports on the terminal.
warnings.filterwarnings("ignore", module=r"asyncssh\.")
