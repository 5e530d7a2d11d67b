"""Writes one of the live check's two models as GGUF: python live-convert.py FOLDER FILE.

llama.cpp's own converter reads every model, but needs PyTorch, a download of gigabytes.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from safetensors import deserialize


def read_tensors(folder: Path):
    for name, tensor in sorted(deserialize((folder / "model.safetensors").read_bytes())):
        if name.startswith("pooler.") or name.endswith(".position_ids"):
            continue
        if tensor["dtype"] == "BF16":
            # NumPy has no bfloat16, which is the upper half of a float32.
            values = (np.frombuffer(tensor["data"], "<u2").astype("<u4") << 16).view("<f4")
        else:
            values = np.frombuffer(tensor["data"], "<f4")
        yield name, values.reshape(tensor["shape"])


def interleave_heads(weights: np.ndarray, heads: int) -> np.ndarray:
    """Transformers rotates a head's two halves, and llama.cpp its neighbouring pairs."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def word_piece(token: str) -> str:
    """llama.cpp marks the pieces that begin a word, and BERT those that do not."""
    if token.startswith("[") and token.endswith("]"):
        return token
    return token[2:] if token.startswith("##") else "\u2581" + token


def write_vocabulary(writer: gguf.GGUFWriter, folder: Path, is_bert: bool) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_text("utf-8"))
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("bert" if is_bert else "gpt2")
    writer.add_tokenizer_pre("default" if is_bert else "smollm")
    writer.add_token_list([word_piece(token) for token in tokens] if is_bert else tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    gguf.SpecialVocab(folder, load_merges=not is_bert).add_to_gguf(writer)


def convert(folder: Path, target: Path) -> None:
    config = json.loads((folder / "config.json").read_text("utf-8"))
    is_bert = config["model_type"] == "bert"
    writer = gguf.GGUFWriter(target, config["model_type"])
    writer.add_name(folder.name)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    if is_bert:
        writer.add_layer_norm_eps(config["layer_norm_eps"])
        writer.add_causal_attention(False)
        writer.add_pooling_type(gguf.PoolingType.MEAN)
        writer.add_token_type_count(config["type_vocab_size"])
    else:
        writer.add_head_count_kv(config["num_key_value_heads"])
        writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
        writer.add_rope_freq_base(config["rope_theta"])
    write_vocabulary(writer, folder, is_bert)

    architecture = gguf.MODEL_ARCH.BERT if is_bert else gguf.MODEL_ARCH.LLAMA
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    for name, values in read_tensors(folder):
        if name.endswith("q_proj.weight"):
            values = interleave_heads(values, config["num_attention_heads"])
        if name.endswith("k_proj.weight"):
            values = interleave_heads(values, config["num_key_value_heads"])
        name = names.get_name(name, try_suffixes=(".weight", ".bias"))
        if is_bert or values.ndim == 1:
            writer.add_tensor(name, values)
        else:
            eight_bits = gguf.GGMLQuantizationType.Q8_0
            writer.add_tensor(name, gguf.quantize(values, eight_bits), raw_dtype=eight_bits)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


convert(Path(sys.argv[1]), Path(sys.argv[2]))
