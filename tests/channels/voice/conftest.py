import pytest

from app.settings import Settings
from channels.voice import load_speech


@pytest.fixture(scope="session")
def speech(model_files):
    settings = Settings()
    return load_speech(model_files, settings.recognition_model, settings.speech_voice)
