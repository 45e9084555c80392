"""The meeting's editor: the controls, the forms that are declared with them, and saving."""
