"""Mail addresses and phone numbers in the one form in which they are compared."""

import re
from dataclasses import dataclass
from typing import Literal

import phonenumbers
from email_validator import EmailNotValidError, validate_email

from memory.kit.errors import Refused

AddressKind = Literal["email", "phone"]

# Kept back for films and examples, so trial data is full of them and no stranger has one.
_FICTIONAL = re.compile(r"\+1(555\d{3}|\d{3}555)\d{4}|\+44(7700900|1632960)\d{3}")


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
        number = phonenumbers.parse(text, region, keep_raw_input=True)
    except phonenumbers.NumberParseException as error:
        raise Refused(f'"{text}" is neither a mail address nor a phone number.') from error
    if phonenumbers.is_possible_number_with_reason(number) != phonenumbers.ValidationResult.IS_POSSIBLE:
        raise Refused(f'"{text}" is not a whole phone number. Give it with its country code.')
    value = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    if not phonenumbers.is_valid_number(number):
        # With its code, it may be of a range that is newer than the library. Without, it is most likely foreign.
        sources = phonenumbers.CountryCodeSource
        coded = number.country_code_source in (sources.FROM_NUMBER_WITH_PLUS_SIGN, sources.FROM_NUMBER_WITH_IDD)
        if not (_fits_numbering_plan(number) and (coded or _FICTIONAL.fullmatch(value))):
            country = phonenumbers.region_code_for_country_code(number.country_code or 0)
            raise Refused(f'"{text}" is not a phone number in {country}. Give it with + and its country code.')
    return Address(value)


def _fits_numbering_plan(number: phonenumbers.PhoneNumber) -> bool:
    code, digits = number.country_code or 0, phonenumbers.national_significant_number(number)
    for region in phonenumbers.region_codes_for_country_code(code):
        plan = phonenumbers.PhoneMetadata.metadata_for_region_or_calling_code(code, region)
        if plan and plan.general_desc and re.fullmatch(plan.general_desc.national_number_pattern or "", digits):
            return True
    return False
