"""The few widgets and dialogs that every screen is made of."""
