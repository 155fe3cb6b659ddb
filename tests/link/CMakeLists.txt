skerry_tests(link skerry::bot skerry::host)
