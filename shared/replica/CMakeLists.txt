skerry_library(replica PUBLIC skerry::world PRIVATE skerry::proto $<TARGET_NAME_IF_EXISTS:skerry::net>)
