#pragma once

#include "shared/capture/writer.hpp"

namespace skerry::test {

/// A client's few messages over twelve seconds: a down and a wipe, chat, and a second connection. They are
/// few enough to try every byte of their capture.
std::vector<capture::Record> sample_records();
capture::Header sample_header();

void write_records(capture::Writer& writer, const std::vector<capture::Record>& records);
void write_sample(const std::filesystem::path& file);

} // namespace skerry::test
