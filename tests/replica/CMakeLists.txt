skerry_tests(replica skerry::replica skerry::proto)
