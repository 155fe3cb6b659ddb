# It reads the content's structs, which are headers, and links nothing of their loader.
skerry_library(sim PUBLIC skerry::battle)
