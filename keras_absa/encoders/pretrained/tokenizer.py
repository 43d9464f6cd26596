"""What every subword tokenizer offers."""

import json
from typing import Any, ClassVar

import tensorflow as tf

Tokens = tuple[tf.RaggedTensor, tf.RaggedTensor, tf.RaggedTensor]


class Tokenizer(tf.Module):
    """Splits texts into subwords with TensorFlow ops alone, so that it can be exported.

    `prefix` and `suffix` are the special ids that the model expects around a text.
    """

    kind: ClassVar[str]
    prefix: list[int]
    suffix: list[int]

    def __init__(self, prefix: list[int], suffix: list[int], **settings: Any) -> None:
        super().__init__()
        # Past the module's tracking, which would swap the lists for wrappers.
        self.__dict__.update(prefix=list(prefix), suffix=list(suffix))
        # As a string, since a module would track a vocabulary entry by entry.
        self._config = json.dumps(dict(settings, kind=self.kind, prefix=prefix, suffix=suffix))

    @staticmethod
    def settings(description: dict[str, Any]) -> dict[str, Any]:
        """Reads the constructor's other arguments from the contents of a `tokenizer.json`."""
        raise NotImplementedError

    def config(self) -> dict[str, Any]:
        """Returns all that `rebuild_tokenizer` needs, as JSON values."""
        return json.loads(self._config)

    def __call__(self, texts: tf.Tensor) -> Tokens:
        """Returns ids and their start and end bytes, each int32 [batch, None], for texts [batch].

        A text has single spaces between its words, and none at its edges.
        """
        # The op that splits by a pattern stops at a null byte, so another control stands in.
        texts = tf.strings.regex_replace(texts, r"\x00", "\x01")
        ids, starts, ends = self._tokenize(texts)
        return tf.cast(ids, tf.int32), tf.cast(starts, tf.int32), tf.cast(ends, tf.int32)

    def _tokenize(self, texts: tf.Tensor) -> Tokens:
        raise NotImplementedError
