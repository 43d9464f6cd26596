"""RoBERTa's tokenizer: byte-level pair encoding."""

from typing import Any

import numpy as np
import tensorflow as tf
import tensorflow_text as tf_text

from keras_absa.encoders.pretrained.tokenizer import Tokenizer, Tokens

_SPACE = r"\t-\r\x{85}\p{Z}"
# Merges never cross these chunks. RE2 cannot look ahead, which only runs of spaces would need.
_CHUNK = rf"'(?:s|t|re|ve|m|ll|d)| ?\p{{L}}+| ?\p{{N}}+| ?[^{_SPACE}\p{{L}}\p{{N}}]+|[{_SPACE}]"
_PAIR_BASE = 2**32


class BytePair(Tokenizer):
    """`byte_ids` holds the id of each byte; `merges` holds [left, right, merged] ids, by rank."""

    kind = "byte_pair"

    def __init__(
        self, prefix: list[int], suffix: list[int], byte_ids: list[int], merges: list[list[int]]
    ) -> None:
        super().__init__(prefix, suffix, byte_ids=byte_ids, merges=merges)
        left, right, merged = np.array(merges, np.int64).T
        self._no_merge = len(merges)
        self._byte_ids = np.array(byte_ids, np.int64)
        self._merged_ids = np.append(merged, 0)
        with tf.init_scope():
            ranks = tf.lookup.KeyValueTensorInitializer(
                left * _PAIR_BASE + right, np.arange(len(merges), dtype=np.int32)
            )
            self._ranks = tf.lookup.StaticHashTable(ranks, default_value=self._no_merge)

    @staticmethod
    def settings(description: dict[str, Any]) -> dict[str, Any]:
        ids = description["model"]["vocab"]
        # The vocabulary spells a visible byte as itself, and the others as letters from U+0100 on.
        hidden = [*range(33), *range(127, 161), 173]
        letters = [chr(256 + hidden.index(byte) if byte in hidden else byte) for byte in range(256)]
        return {
            "byte_ids": [ids[letter] for letter in letters],
            "merges": [[ids[a], ids[b], ids[a + b]] for a, b in description["model"]["merges"]],
        }

    def _tokenize(self, texts: tf.Tensor) -> Tokens:
        # With a space before it, a first word is spelt like any other.
        spaced = tf.where(tf.equal(texts, ""), texts, " " + texts)
        chunks, chunk_starts, _ = tf_text.regex_split_with_offsets(spaced, _CHUNK, _CHUNK)
        distinct, which = tf.unique(chunks.values)
        # [chunks, None, 3]: the id, start and end of each token in its chunk.
        tokens = tf.gather(self._encode(distinct), which)
        ids, starts, ends = tf.unstack(tokens.values, num=3, axis=1)
        shift = tf.gather(chunk_starts.values, tokens.value_rowids()) - 1
        row_splits = tf.gather(tokens.row_splits, chunks.row_splits)
        rows = tf.RaggedTensor.from_row_splits(ids, row_splits, validate=False)
        return rows, rows.with_values(starts + shift), rows.with_values(ends + shift)

    def _encode(self, chunks: tf.Tensor) -> tf.RaggedTensor:
        """Encodes all chunks at once, laid end to end in one row of bytes."""
        data = tf.cast(tf.io.decode_raw(tf.strings.reduce_join(chunks), tf.uint8), tf.int32)
        lengths = tf.cast(tf.strings.length(chunks), tf.int64)
        chunk_starts = tf.cumsum(lengths, exclusive=True)
        owners = tf.repeat(tf.range(tf.size(chunks)), lengths)  # The chunk of each byte.
        size = tf.size(data, tf.int64)
        _, ids, starts = tf.while_loop(
            lambda merging, ids, starts: merging,
            lambda _, ids, starts: self._merge(ids, starts, tf.gather(owners, starts)),
            (size > 0, tf.gather(self._byte_ids, data), tf.range(size)),
            shape_invariants=(tf.TensorShape([]), tf.TensorShape([None]), tf.TensorShape([None])),
        )
        ends = tf.concat([starts, [size]], axis=0)[1:]
        owners = tf.gather(owners, starts)
        # A token's span leaves out the space before its word.
        starts += tf.cast(tf.equal(tf.gather(data, starts), ord(" ")), tf.int64)
        origins = tf.gather(chunk_starts, owners)
        return tf.RaggedTensor.from_value_rowids(
            tf.stack([ids, starts - origins, ends - origins], axis=1),
            tf.cast(owners, tf.int64),
            nrows=tf.size(chunks, tf.int64),
            validate=False,
        )

    def _merge(
        self, ids: tf.Tensor, starts: tf.Tensor, owners: tf.Tensor
    ) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
        """Merges the best-ranked pair of every chunk, wherever it occurs in that chunk."""
        ranks = self._ranks.lookup(ids[:-1] * _PAIR_BASE + ids[1:])
        ranks = tf.where(tf.equal(owners[:-1], owners[1:]), ranks, self._no_merge)
        ranks = tf.concat([ranks, [self._no_merge]], axis=0)  # Of each token with the next.
        best = tf.gather(tf.math.segment_min(ranks, owners), owners)
        wanted = tf.equal(ranks, best) & (ranks < self._no_merge)
        # In a run such as "aaaa" the pairs overlap, so every second one merges.
        places = tf.range(tf.size(ids))
        runs = tf.cumsum(tf.cast(~wanted, tf.int32), exclusive=True)
        run_starts = tf.gather(tf.math.segment_min(places, runs), runs)
        merging = wanted & tf.equal((places - run_starts) % 2, 0)
        ids = tf.where(merging, tf.gather(self._merged_ids, ranks), ids)
        kept = tf.where(~tf.concat([[False], merging[:-1]], axis=0))[:, 0]
        return tf.reduce_any(merging), tf.gather(ids, kept), tf.gather(starts, kept)
