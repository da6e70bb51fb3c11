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
    """`make docs` copies each setting's docstring into the manual."""

    model_config = SettingsConfigDict(env_prefix="TELLONCE_", env_ignore_empty=True, use_attribute_docstrings=True)

    data_dir: Path = Path("tellonce-data")
    """The data folder, with the SQLite database, the secret, the erasure journal and `tellonce.env`."""
    database_url: SecretStr | None = None
    """`postgresql://user:password@host/name`, to use PostgreSQL instead of SQLite."""
    secret: SecretStr | None = None
    """The installation's secret, of at least 32 characters, instead of the file `secret.key`."""
    public_url: str | None = None
    """The https address at which customers and Twilio reach the server."""
    api_requests_per_minute: int = Field(default=1200, ge=1)
    """The rate limit of each API key, in each server process."""
    allowed_networks: Networks = ()
    """Internal networks that connectors, tools, helpdesks, tenants' models and imports may reach: `10.0.3.0/24`."""
    tool_secrets: Annotated[tuple[SecretStr, ...], NoDecode, _Listed] = ()
    """The values of `{secret}` in tools' headers, each as `tenant@host=SECRET`, with no comma or space."""
    trusted_proxies: Networks = (IPv4Network("127.0.0.1"),)
    """Addresses or networks whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed."""
    max_connections: int = Field(default=5000, ge=1)
    """Open requests and sockets in one process. Raise its limit of open files to match."""
    max_waiting_turns: int = Field(default=256, ge=1)
    """The backlog at which a process takes no more chat messages."""
    metrics_token: SecretStr | None = Field(default=None, min_length=16)
    """The bearer token for `/metrics`, of at least 16 characters. Without it, metrics are off."""
    drain_seconds: float = Field(default=120, ge=0)
    """How long a stopping server waits for its calls to end or move."""

    models_dir: Path | None = None
    """A folder that holds the models. When it is set, nothing is downloaded."""
    cache_dir: Path = Field(default_factory=lambda: Path.home() / ".cache" / "tellonce")
    """Where converted models are kept, by default `~/.cache/tellonce`. It holds nothing about customers."""
    embedding_model: str = DEFAULT_MODEL
    """A mean-pooled BERT model for search. After a change, stored text is embedded again."""

    llm_url: HttpUrl | None = None
    """The base URL of an OpenAI-compatible API, such as `https://api.openai.com/v1`."""
    llm_model: str | None = Field(default=None, max_length=200)
    """The model's name. It is required with the URL."""
    llm_api_key: SecretStr | None = None
    """Sent as a bearer token. `OPENAI_*` variables are ignored."""
    llm_reasoning_effort: Effort | None = None
    """The effort of a reasoning model."""
    llm_timeout: Seconds = DEFAULT_TIMEOUT
    """Seconds for one answer. Summaries and help for staff get four times as long."""
    llm_voice_timeout: Seconds | None = None
    """Seconds for one answer on a call. The default is a quarter of the timeout, and at least 3."""
    llm_daily_tokens: DailyTokens | None = None
    """Each tenant's daily budget of tokens. By default there is no limit."""

    voice: bool = True
    """Set it to false to run without calls, and load no speech models."""
    recognition_model: str = "openai/whisper-base"
    """A multilingual Whisper checkpoint in safetensors, or a hosted provider's model."""
    recognition_provider: RecognitionProvider = "local"
    """Who recognises callers' speech."""
    recognition_url: str | None = None
    """A compatible server for `openai`, or another `wss://` host for the other providers."""
    recognition_api_key: SecretStr | None = None
    """The hosted recogniser's key."""
    speech_voice: str = "en_US-ljspeech-medium"
    """A voice from `rhasspy/piper-voices`, or a hosted provider's voice."""
    speech_provider: SynthesisProvider = "local"
    """Who speaks the replies."""
    speech_url: str | None = None
    """The same as the recognition URL, for the voice."""
    speech_api_key: SecretStr | None = None
    """The hosted voice's key."""
    speech_model: str | None = None
    """The hosted voice's model. Deepgram does not use it."""
    max_calls: int = Field(default=8, ge=1)
    """Calls at once, over all processes and tenants, including those on hold or at the desk."""
    browser_calls: bool = False
    """Lets pages on this server's origin place calls."""
    fallback_number: str | None = Field(default=None, pattern=r"^\+[1-9]\d{6,14}$")
    """The fallback for tenants that have none, and for all of them while the database is down."""
    peer_host: str = "127.0.0.1"
    """This machine's private address, or `auto`, at which other processes send reps' audio."""

    twilio_account_sid: str | None = None
    """The Twilio account."""
    twilio_auth_token: SecretStr | None = None
    """The account's own auth token, which also checks webhook signatures."""
    twilio_shared_keys: Annotated[tuple[SecretStr, ...], NoDecode, _Listed] = ()
    """The secrets of the shared keys with which Twilio signs webhooks, if you use any."""
    twilio_number: str | None = None
    """The number from which texts are sent."""
    twilio_api_url: str = "https://api.twilio.com"
    """Change it for another Twilio region."""

    smtp_host: str | None = None
    """The server that sends codes, replies, follow-ups and invitations."""
    smtp_port: int = 587
    """The SMTP server's port."""
    smtp_security: Literal["starttls", "tls", "none"] = "starttls"
    """How the connection is encrypted."""
    smtp_username: str | None = None
    """The SMTP user name."""
    smtp_password: SecretStr | None = None
    """The SMTP password."""
    smtp_from: str | None = None
    """The sender's address."""

    imap_host: str | None = None
    """Switches the email channel on. It also needs SMTP and the public URL."""
    imap_port: int = 993
    """The IMAP server's port."""
    imap_security: Literal["starttls", "tls", "none"] = "tls"
    """How the connection is encrypted."""
    imap_username: str | None = None
    """The mailbox's user name."""
    imap_password: SecretStr | None = None
    """The mailbox's password or app password."""
    imap_folder: str = "INBOX"
    """The folder to read."""
    imap_tenant: str = "main"
    """The tenant whose mailbox it is."""
    imap_poll_seconds: float = Field(default=15, ge=0.1, le=3600)
    """How often to look for new mail."""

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
