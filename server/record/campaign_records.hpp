#pragma once

#include "proto/capture_generated.h"
#include "server/sim/start.hpp"
#include "shared/replica/flatbuffer_io.hpp"

// The campaign's part of a capture's start and steps. Only sources of this folder may include this, since it
// includes generated code.

namespace skerry::record {

namespace stored = proto::capture;

stored::Score stored_score(const world::Score& score);
replica::Offset<stored::Progress> write_record(replica::Builder& builder, const sim::Progress& progress);
replica::Offset<stored::Member> write_record(replica::Builder& builder, const sim::campaign::Member& member);
replica::Offset<stored::Proposal> write_record(replica::Builder& builder,
                                               const sim::campaign::Proposal& proposal);
replica::Offset<stored::Outcome> write_record(replica::Builder& builder,
                                              const sim::campaign::Outcome& outcome);

using StoredIds = flatbuffers::Vector<replica::Offset<flatbuffers::String>>;

std::vector<std::string> read_ids(replica::CheckedReader& reader, const StoredIds* ids);
std::optional<world::Score> read_score(replica::CheckedReader& reader, const stored::Score* score);
/// Fills in all that `start` holds of the campaign.
void read_campaign(replica::CheckedReader& reader, const stored::Start& table, sim::Start& start);

} // namespace skerry::record
