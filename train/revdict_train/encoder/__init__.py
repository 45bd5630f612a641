"""The sentence encoder: stock vectors, fine-tuning, and export to ONNX."""
