"""A mail server on loopback, which a test can stop, stall or make refuse."""

import asyncio
import re
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.support.processes import free_port, wait_until


class MailServer:
    def __init__(self):
        self.port, self.inbox, self._controller = free_port(), [], None
        self.reply, self.is_hanging = "250 OK", False
        self.variables = {"EMAIL_HOST": "127.0.0.1", "EMAIL_PORT": self.port}

    def start(self):
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port)
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        while self.is_hanging:
            await asyncio.sleep(0.02)
        envelope.rcpt_tos.append(address)
        return self.reply

    async def handle_DATA(self, server, session, envelope):  # noqa: N802 - aiosmtpd's names
        self.inbox.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def link_for(self, address):
        """The path in the latest mail to that address, once there is one."""
        mails = wait_until(lambda: [m for m in self.inbox if m["To"] == address], "a mail")
        return re.search(r"/accounts/\S+", mails[-1].get_content())[0]


@contextmanager
def running_mail_server():
    server = MailServer()
    server.start()
    try:
        yield server
    finally:
        server.stop()
