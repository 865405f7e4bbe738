"""Players act by request: what they may propose, carrying it out, their own dice, and talk."""
