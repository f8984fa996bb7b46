"""The error for an invalid rule. `parse_rule` adds the rule's spelling to the message."""

from lifeapp.core.errors import RuleError


class BadRule(RuleError):
    def __init__(self, fault: str) -> None:
        super().__init__(f"The rule {fault}.")
        #: The message without its subject, such as "needs from 2 to 256 states".
        self.fault = fault

    def __reduce__(self) -> tuple[object, ...]:
        return RuleError, self.args
