#include "shared/net/secure/control_messages.hpp"

#include "proto/handshake_generated.h"
#include "shared/text/text.hpp"

#include <algorithm>

namespace skerry::net {
namespace {

namespace schema = proto::handshake;

constexpr const char* hello_identifier = "SKHI";
constexpr const char* challenge_identifier = "SKCH";
constexpr const char* proof_identifier = "SKPR";
constexpr const char* refusal_identifier = "SKNO";
constexpr const char* rotation_identifier = "SKRO";
constexpr const char* goodbye_identifier = "SKBY";

constexpr EndReason last_refusal = EndReason::over_limit;
static_assert(index_of(last_refusal) == index_of(schema::Reason::MAX));

template <typename Table>
Bytes finished(flatbuffers::FlatBufferBuilder& builder, flatbuffers::Offset<Table> root,
               const char* identifier) {
    builder.Finish(root, identifier);
    return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

auto vector_of(flatbuffers::FlatBufferBuilder& builder, ByteView bytes) {
    return builder.CreateVector(bytes.data(), bytes.size());
}

/// Verifies a FlatBuffers table. The bytes are copied, because the verifier accepts a misaligned buffer.
template <typename Table>
class Verified {
public:
    Verified(ByteView bytes, const char* identifier) : bytes_(bytes.begin(), bytes.end()) {
        valid_ = bytes_.size() <= max_reliable_message &&
                 flatbuffers::Verifier(bytes_.data(), bytes_.size()).VerifyBuffer<Table>(identifier);
    }

    explicit operator bool() const { return valid_; }
    const Table* operator->() const { return flatbuffers::GetRoot<Table>(bytes_.data()); }

private:
    Bytes bytes_;
    bool valid_ = false;
};

template <typename Array>
std::optional<Array> exactly(const flatbuffers::Vector<std::uint8_t>* bytes) {
    Array array;
    if (bytes == nullptr || bytes->size() != array.size()) {
        return std::nullopt;
    }
    std::copy_n(bytes->data(), array.size(), array.begin());
    return array;
}

} // namespace

Bytes encode_hello(std::uint32_t protocol, const Key& key) {
    flatbuffers::FlatBufferBuilder builder;
    return finished(builder, schema::CreateHello(builder, protocol, vector_of(builder, key)),
                    hello_identifier);
}

Bytes encode_challenge(const Challenge& challenge) {
    flatbuffers::FlatBufferBuilder builder;
    const auto key = vector_of(builder, challenge.key);
    const auto identity = vector_of(builder, challenge.identity);
    const auto signature = vector_of(builder, challenge.signature);
    return finished(builder, schema::CreateChallenge(builder, key, identity, signature),
                    challenge_identifier);
}

Bytes encode_proof(const Proof& proof) {
    flatbuffers::FlatBufferBuilder builder;
    const auto identity = vector_of(builder, proof.identity);
    const auto signature = vector_of(builder, proof.signature);
    const auto name = builder.CreateString(proof.name);
    return finished(builder,
                    schema::CreateProof(builder, identity, signature, name, proof.takes_zstd,
                                        proof.slot_limit, proof.takes_patches),
                    proof_identifier);
}

Bytes encode_refusal(const ConnectionEnd& refusal) {
    SKERRY_ASSERT(refusal.reason <= last_refusal);
    flatbuffers::FlatBufferBuilder builder;
    const auto root = schema::CreateRefusal(builder, static_cast<schema::Reason>(refusal.reason),
                                            refusal.server_protocol, builder.CreateString(refusal.detail));
    return finished(builder, root, refusal_identifier);
}

Bytes encode_rotation(ByteView sealed_secret) {
    flatbuffers::FlatBufferBuilder builder;
    return finished(builder, schema::CreateRotation(builder, vector_of(builder, sealed_secret)),
                    rotation_identifier);
}

Bytes encode_goodbye() {
    flatbuffers::FlatBufferBuilder builder;
    return finished(builder, schema::CreateGoodbye(builder), goodbye_identifier);
}

std::optional<Hello> decode_hello(ByteView bytes) {
    const Verified<schema::Hello> hello(bytes, hello_identifier);
    if (!hello) {
        return std::nullopt;
    }
    return Hello{hello->protocol(), exactly<Key>(hello->key())};
}

std::optional<Challenge> decode_challenge(ByteView bytes) {
    const Verified<schema::Challenge> challenge(bytes, challenge_identifier);
    if (!challenge) {
        return std::nullopt;
    }
    const auto key = exactly<Key>(challenge->key());
    const auto identity = exactly<PublicKey>(challenge->identity());
    const auto signature = exactly<Signature>(challenge->signature());
    if (!key || !identity || !signature) {
        return std::nullopt;
    }
    return Challenge{*key, *identity, *signature};
}

std::optional<Proof> decode_proof(ByteView bytes) {
    const Verified<schema::Proof> proof(bytes, proof_identifier);
    if (!proof) {
        return std::nullopt;
    }
    const auto identity = exactly<PublicKey>(proof->identity());
    const auto signature = exactly<Signature>(proof->signature());
    if (!identity || !signature) {
        return std::nullopt;
    }
    return Proof{
        *identity,           *signature,          text::plain_name(flatbuffers::GetString(proof->name())),
        proof->takes_zstd(), proof->slot_limit(), proof->takes_patches()};
}

std::optional<ConnectionEnd> decode_refusal(ByteView bytes) {
    const Verified<schema::Refusal> refusal(bytes, refusal_identifier);
    if (!refusal) {
        return std::nullopt;
    }
    const auto reason = static_cast<EndReason>(refusal->reason());
    return ConnectionEnd{reason <= last_refusal ? reason : EndReason::refused,
                         text::plain_text(flatbuffers::GetString(refusal->detail()), text::max_chat_length),
                         refusal->protocol()};
}

std::optional<Bytes> decode_rotation(ByteView bytes) {
    const Verified<schema::Rotation> rotation(bytes, rotation_identifier);
    if (!rotation || rotation->secret() == nullptr) {
        return std::nullopt;
    }
    return Bytes(rotation->secret()->begin(), rotation->secret()->end());
}

bool is_goodbye(ByteView bytes) {
    return static_cast<bool>(Verified<schema::Goodbye>(bytes, goodbye_identifier));
}

} // namespace skerry::net
