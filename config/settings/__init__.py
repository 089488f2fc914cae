"""Settings for both modes. Every variable is listed in docs/operating.md."""

import django_stubs_ext

from config.settings.accounts import *
from config.settings.application import *
from config.settings.services import *
from config.settings.site import *
from config.settings.tasks import *

django_stubs_ext.monkeypatch()
