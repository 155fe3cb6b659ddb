# From shared/net it takes only the sizes of messages, which need no linking.
skerry_library(replica PUBLIC skerry::world PRIVATE skerry::proto skerry::text)
