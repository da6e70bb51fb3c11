"""Settings, read from TELLONCE_* variables and from `tellonce.env` in the data folder."""

from ipaddress import IPv4Network
from pathlib import Path
from typing import Annotated, Literal

from pydantic import (
    BeforeValidator,
    Field,
    HttpUrl,
    IPvAnyNetwork,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from channels.speech_providers import Provider, Providers, RecognitionProvider, SynthesisProvider
from memory.config.llm_connections import DEFAULT_TIMEOUT, Connection, DailyTokens, Effort, ModelSettings, Seconds
from memory.kit.errors import Refused
from memory.kit.model_files import ModelFiles
from memory.recall.embedding import DEFAULT_MODEL
from memory.records.calls import ToolSecrets

SETTINGS_FILE = "tellonce.env"

_Listed = BeforeValidator(lambda given: given.replace(",", " ").split() if isinstance(given, str) else given)
Networks = Annotated[tuple[IPvAnyNetwork, ...], NoDecode, _Listed]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TELLONCE_", env_ignore_empty=True)

    data_dir: Path = Path("tellonce-data")
    database_url: SecretStr | None = None
    secret: SecretStr | None = None
    public_url: str | None = None
    api_requests_per_minute: int = Field(default=1200, ge=1)
    allowed_networks: Networks = ()
    tool_secrets: Annotated[tuple[SecretStr, ...], NoDecode, _Listed] = ()
    trusted_proxies: Networks = (IPv4Network("127.0.0.1"),)
    max_connections: int = Field(default=5000, ge=1)
    max_waiting_turns: int = Field(default=256, ge=1)
    metrics_token: SecretStr | None = Field(default=None, min_length=16)
    drain_seconds: float = Field(default=120, ge=0)

    models_dir: Path | None = None
    cache_dir: Path = Field(default_factory=lambda: Path.home() / ".cache" / "tellonce")
    embedding_model: str = DEFAULT_MODEL

    llm_url: HttpUrl | None = None
    llm_model: str | None = Field(default=None, max_length=200)
    llm_api_key: SecretStr | None = None
    llm_reasoning_effort: Effort | None = None
    llm_timeout: Seconds = DEFAULT_TIMEOUT
    llm_voice_timeout: Seconds | None = None
    llm_daily_tokens: DailyTokens | None = None

    voice: bool = True
    recognition_model: str = "openai/whisper-base"
    recognition_provider: RecognitionProvider = "local"
    recognition_url: str | None = None
    recognition_api_key: SecretStr | None = None
    speech_voice: str = "en_US-ljspeech-medium"
    speech_provider: SynthesisProvider = "local"
    speech_url: str | None = None
    speech_api_key: SecretStr | None = None
    speech_model: str | None = None
    max_calls: int = Field(default=8, ge=1)
    browser_calls: bool = False
    fallback_number: str | None = Field(default=None, pattern=r"^\+[1-9]\d{6,14}$")
    peer_host: str = "127.0.0.1"

    twilio_account_sid: str | None = None
    twilio_auth_token: SecretStr | None = None
    twilio_shared_keys: Annotated[tuple[SecretStr, ...], NoDecode, _Listed] = ()
    twilio_number: str | None = None
    twilio_api_url: str = "https://api.twilio.com"

    smtp_host: str | None = None
    smtp_port: int = 587
    smtp_security: Literal["starttls", "tls", "none"] = "starttls"
    smtp_username: str | None = None
    smtp_password: SecretStr | None = None
    smtp_from: str | None = None

    imap_host: str | None = None
    imap_port: int = 993
    imap_security: Literal["starttls", "tls", "none"] = "tls"
    imap_username: str | None = None
    imap_password: SecretStr | None = None
    imap_folder: str = "INBOX"
    imap_tenant: str = "main"
    imap_poll_seconds: float = Field(default=15, ge=0.1, le=3600)

    @field_validator("llm_model")
    @classmethod
    def _comes_with_its_endpoint(cls, model: str | None, given: ValidationInfo) -> str | None:
        if "llm_url" in given.data and (model is None) != (given.data["llm_url"] is None):
            raise ValueError("set both TELLONCE_LLM_URL and TELLONCE_LLM_MODEL, or neither")
        return model

    @field_validator("llm_api_key", "recognition_api_key", "speech_api_key")
    @classmethod
    def _fits_in_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        if key and not all("!" <= character <= "~" for character in key.get_secret_value()):
            raise ValueError("a key has no spaces, line breaks or accents")
        return key

    @field_validator("tool_secrets")
    @classmethod
    def _name_their_tenant_and_server(cls, entries: tuple[SecretStr, ...]) -> tuple[SecretStr, ...]:
        ToolSecrets.of(entry.get_secret_value() for entry in entries)
        return entries

    @property
    def secrets_of_tools(self) -> ToolSecrets:
        return ToolSecrets.of(entry.get_secret_value() for entry in self.tool_secrets)

    @property
    def language_model(self) -> Connection | None:
        """The installation's, which serves each tenant that has none of its own."""
        if not self.llm_url or not self.llm_model:
            return None
        given = {name: getattr(self, f"llm_{name}") for name in ModelSettings.model_fields}
        key = self.llm_api_key.get_secret_value() if self.llm_api_key else ""
        return Connection(ModelSettings.model_construct(**given), key)

    @property
    def model_files(self) -> ModelFiles:
        return ModelFiles(cache=self.cache_dir, folder=self.models_dir)

    @property
    def speech_providers(self) -> Providers:
        # The defaults of these two name local models, which mean nothing to a provider.
        model = self.recognition_model if "recognition_model" in self.model_fields_set else None
        voice = self.speech_voice if "speech_voice" in self.model_fields_set else None
        hearing, speaking = (key and key.get_secret_value() for key in (self.recognition_api_key, self.speech_api_key))
        return Providers(
            Provider(self.recognition_provider, self.recognition_url, str(hearing or "") or None, model),
            Provider(self.speech_provider, self.speech_url, str(speaking or "") or None, self.speech_model, voice),
        )


def load_settings(data_dir: Path | None = None) -> Settings:
    try:
        folder = data_dir or Settings().data_dir
        return Settings(_env_file=folder / SETTINGS_FILE, data_dir=folder)  # type: ignore[call-arg]
    except ValidationError as error:
        faults = (
            f"TELLONCE_{str(fault['loc'][0]).upper().removeprefix('TELLONCE_')}: {fault['msg']}"
            for fault in error.errors()
        )
        raise Refused("A setting is wrong. " + "; ".join(faults)) from None
