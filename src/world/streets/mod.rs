//! What the town and the city share.
