"""Sending a record to the upload page."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile


def upload(client, content):
    """`content` is a record, or a file's text or bytes."""
    text = json.dumps(content) if isinstance(content, dict) else content
    file = SimpleUploadedFile("game.json", text.encode() if isinstance(text, str) else text)
    return client.post("/games/upload/", {"record": file}, follow=True)
