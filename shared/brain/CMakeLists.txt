skerry_library(brain PUBLIC skerry::replica)
