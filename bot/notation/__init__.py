"""Reading what people type. Every reader returns a value or raises UserError."""
