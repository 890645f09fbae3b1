// What libunistring's configure would find, as far as the files that we take from it ask.
// NOLINTBEGIN(bugprone-reserved-identifier)
#define HAVE_INLINE 1
#define _GL_INLINE static inline
#define _GL_INLINE_HEADER_BEGIN
#define _GL_INLINE_HEADER_END
#define _GL_ATTRIBUTE_FALLTHROUGH
#define _GL_ATTRIBUTE_PACKED __attribute__((packed))
#define _GL_ATTRIBUTE_MAYBE_UNUSED
#define _GL_UNUSED
// NOLINTEND(bugprone-reserved-identifier)
