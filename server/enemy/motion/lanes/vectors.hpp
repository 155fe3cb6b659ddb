// The vector types, and what Highway lacks for them. Only lanes.cpp includes this.

namespace skerry::enemy::motion::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::int16_t, most_lanes> d16;
constexpr hn::RebindToUnsigned<decltype(d16)> du16;
constexpr hn::Repartition<std::uint8_t, decltype(d16)> d8;
constexpr hn::Half<decltype(d16)> half16;
constexpr hn::RepartitionToWide<decltype(d16)> d32;
constexpr std::uint32_t lane_count = hn::MaxLanes(d16);

using Lanes = hn::Vec<decltype(d16)>;
using Mask = hn::Mask<decltype(d16)>;
/// Half as many lanes, of 32 bits.
using Wide = hn::Vec<decltype(d32)>;

/// A vector of the plane in each lane.
struct Pair {
    Lanes x;
    Lanes y;
};

/// Keeps the low 16 bits.
HWY_INLINE Lanes every(std::int32_t value) {
    return hn::Set(d16, static_cast<std::int16_t>(value));
}

HWY_INLINE Lanes zero() {
    return hn::Zero(d16);
}

HWY_INLINE Lanes load(const std::vector<std::int16_t>& field, Rank first) {
    return hn::LoadU(d16, field.data() + first);
}

HWY_INLINE void store(Lanes lanes, std::vector<std::int16_t>& field, Rank first) {
    hn::StoreU(lanes, d16, field.data() + first);
}

/// On x86 it takes fewer instructions to ask this of bytes.
HWY_INLINE bool any(Mask mask) {
    return !hn::AllFalse(d8, hn::MaskFromVec(hn::BitCast(d8, hn::VecFromMask(d16, mask))));
}

/// The lanes are taken to have no sign.
HWY_INLINE std::int32_t greatest(Lanes lanes) {
    return hn::GetLane(hn::MaxOfLanes(du16, hn::BitCast(du16, lanes)));
}

HWY_INLINE Lanes either(Mask mask, Lanes yes, Lanes no) {
    return hn::IfThenElse(mask, yes, no);
}

HWY_INLINE Lanes only(Mask mask, Lanes value) {
    return hn::IfThenElseZero(mask, value);
}

HWY_INLINE Mask but_not(Mask mask, Mask excepted) {
    return hn::AndNot(excepted, mask);
}

/// It is 1 for zero.
HWY_INLINE Lanes way_of(Lanes amount) {
    return hn::Or(hn::BroadcastSignBit(amount), every(1));
}

HWY_INLINE Lanes larger_part(Lanes x, Lanes y) {
    return hn::Max(hn::Abs(x), hn::Abs(y));
}

/// The same with no sign, for an offset that may be -32,768.
HWY_INLINE hn::Vec<decltype(du16)> distance_of(Lanes x, Lanes y) {
    return hn::Max(hn::BitCast(du16, hn::Abs(x)), hn::BitCast(du16, hn::Abs(y)));
}

HWY_INLINE Wide lower(Lanes lanes) {
    return hn::PromoteTo(d32, hn::LowerHalf(half16, lanes));
}

HWY_INLINE Wide upper(Lanes lanes) {
    return hn::PromoteTo(d32, hn::UpperHalf(half16, lanes));
}

HWY_INLINE Lanes joined(Wide low, Wide high) {
    return hn::Combine(d16, hn::DemoteTo(half16, high), hn::DemoteTo(half16, low));
}

/// Bit n is set if the mask holds in lane n.
template <typename Tag>
HWY_INLINE std::uint32_t bits_of(Tag tag, hn::Mask<Tag> mask) {
    static_assert(std::endian::native == std::endian::little);
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(tag, mask, bytes.data());
    std::uint32_t bits = 0;
    std::memcpy(&bits, bytes.data(), (hn::MaxLanes(Tag{}) + 7) / 8);
    return bits;
}

/// Goes through the lanes in which a mask holds.
class LanesOf {
public:
    explicit LanesOf(std::uint32_t bits) : bits_(bits) {}
    HWY_INLINE explicit LanesOf(Mask mask) : bits_(bits_of(d16, mask)) {}

    LanesOf begin() const { return *this; }
    static LanesOf end() { return LanesOf(0); }
    bool operator!=(LanesOf other) const { return bits_ != other.bits_; }
    std::uint32_t operator*() const { return static_cast<std::uint32_t>(std::countr_zero(bits_)); }
    void operator++() { bits_ &= bits_ - 1; }

private:
    std::uint32_t bits_;
};

/// A vector in memory, for the work that is done a lane at a time.
class Spilled {
public:
    HWY_INLINE explicit Spilled(Lanes lanes) { hn::StoreU(lanes, d16, values_.data()); }

    std::int16_t& operator[](std::uint32_t lane) { return values_[lane]; }
    std::int16_t operator[](std::uint32_t lane) const { return values_[lane]; }
    HWY_INLINE Lanes lanes() const { return hn::LoadU(d16, values_.data()); }

private:
    alignas(sizeof(Lanes)) std::array<std::int16_t, lane_count> values_;
};

} // namespace skerry::enemy::motion::HWY_NAMESPACE
