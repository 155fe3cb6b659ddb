skerry_tests(link skerry::link skerry::host)
