"""The way in by SSH, where each connection has a process on a pseudo-terminal. It needs Unix."""

import warnings

# AsyncSSH names obsolete algorithms as it is imported, which its cryptography library reports on the terminal.
warnings.filterwarnings("ignore", module=r"asyncssh\.")
