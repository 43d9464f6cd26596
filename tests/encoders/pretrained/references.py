"""What `transformers` answers for a model's folder. Hidden states need PyTorch."""

import numpy as np
import transformers

# Of mixed lengths, to be run as one padded batch.
SENTENCES = ["The soup was cold, but the staff were kind.", "Fine!", "A sharp screen"]

AWKWARD_TEXTS = [
    "",
    "It's Bob's, isn't it? They'll say I'd've PAID $12.50 (or 1,000%)...",
    "It’s “great” – the crème brûlée at Café Zoë… and the cre\u0300me too",
    "``Quoted'' and '''thrice''' `once`",
    "Straße İstanbul ΟΔΟΣ ﬁne ½ Ｗｉｄｅ™",
    "😍👨\u200d👩\u200d👧 10/10 camera❤\ufe0f",
    "soft\u00adhyphen zero\u200bwidth \u200b bell\x07 end",
    "寿司は美味しい 맛있다 вкусно لذيذ",
    "sooo gooood!! hahahaha",
    "Food/service:great w/o_wifi a@b.c #1 ##s",
]


def reference_tokenizer(folder):
    return transformers.AutoTokenizer.from_pretrained(
        folder, add_prefix_space=True, split_special_tokens=True, padding_side="right"
    )


def reference_ids(folder, texts):
    return reference_tokenizer(folder)(texts, add_special_tokens=False).input_ids


def reference_states(folder):
    """Returns the ids and mask of `SENTENCES`, and the hidden states of their real tokens."""
    batch = reference_tokenizer(folder)(SENTENCES, padding=True, return_tensors="pt")
    model = transformers.AutoModel.from_pretrained(folder, dtype="float32").eval()
    states = model(batch.input_ids, attention_mask=batch.attention_mask).last_hidden_state
    padding_mask = batch.attention_mask.numpy().astype(bool)
    return {
        "token_ids": batch.input_ids.numpy().astype(np.int32),
        "padding_mask": padding_mask,
        "states": states.detach().numpy()[padding_mask],
    }
