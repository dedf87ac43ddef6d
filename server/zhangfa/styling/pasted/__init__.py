"""Text that was pasted from a chat, a web page or an assistant, made into the paragraphs that it means."""
