"""A client that follows docs/contributors/protocol.md and the schemas, and shares no code with the game.

It is the proof that the page is complete: whatever it needs to know belongs there.
"""
