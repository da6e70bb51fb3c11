"""Mail addresses and phone numbers in the one form in which they are compared."""

from dataclasses import dataclass
from typing import Literal

import phonenumbers
from email_validator import EmailNotValidError, validate_email

from memory.errors import Refused

AddressKind = Literal["email", "phone"]


@dataclass(frozen=True)
class Address:
    value: str

    @property
    def kind(self) -> AddressKind:
        return "email" if "@" in self.value else "phone"

    @property
    def masked(self) -> str:
        if self.kind == "phone":
            return f"the number ending {self.value[-4:]}"
        return f"{self.value[0]}…@{self.value.partition('@')[2]}"


def parse_address(text: str, region: str) -> Address:
    if "@" in text:
        try:
            return Address(validate_email(text.strip(), check_deliverability=False).normalized.lower())
        except EmailNotValidError as error:
            raise Refused(f'"{text}" is not a mail address. {error}') from error
    try:
        number = phonenumbers.parse(text, region)
    except phonenumbers.NumberParseException as error:
        raise Refused(f'"{text}" is neither a mail address nor a phone number.') from error
    if phonenumbers.is_possible_number_with_reason(number) != phonenumbers.ValidationResult.IS_POSSIBLE:
        raise Refused(f'"{text}" is not a whole phone number. Give it with its country code.')
    return Address(phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164))
