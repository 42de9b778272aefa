//! The command line. The comments here are the help text and the manual page.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use tercel::keyfile::{Encoding, Layout};
use tercel::{Form, PreHash, Scheme};

pub const EPILOGUE: &str = "\
A file named - is standard input or output.

Exit status: 0 done or valid, 1 a signature is invalid or malformed or a release differs, 2 anything
else.

Environment:
  TERCEL_PASSPHRASE  The passphrase, unless an option names another source
  TERCEL_BACKEND     Forces one of the back ends that `tercel backends` lists
  SOURCE_DATE_EPOCH  The time that `tercel attest` records, in seconds since 1970";

/// Parses one of the library's names, and offers them to the help and to completions.
macro_rules! one_of {
    ($type:ty) => {
        PossibleValuesParser::new(<$type>::ALL.iter().map(|value| value.name()))
            .try_map(|name| name.parse::<$type>())
    };
}

/// The signature forms that a verifier is told to accept.
#[derive(Clone, Copy)]
pub enum Accepted {
    Only(Form),
    CompressedOrPadded,
}

impl Accepted {
    pub fn name(self) -> &'static str {
        match self {
            Self::Only(form) => form.name(),
            Self::CompressedOrPadded => "compressed-or-padded",
        }
    }

    fn parser() -> impl TypedValueParser<Value = Self> {
        let names = Form::ALL.iter().map(|form| form.name());
        PossibleValuesParser::new(names.chain([Self::CompressedOrPadded.name()]))
            .map(|name| name.parse().map_or(Self::CompressedOrPadded, Self::Only))
    }
}

/// Sign and verify files with Falcon and provisional FN-DSA
#[derive(Parser)]
#[command(name = "tercel", version, after_help = EPILOGUE)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Report in JSON, an object per line
    #[arg(long, global = true, display_order = 900)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Make a key pair, NAME.key and NAME.pub
    Keygen(Keygen),
    /// Sign files, writing FILE.sig
    Sign(Sign),
    /// Verify files against FILE.sig
    Verify(Verify),
    /// Sign a list of files with their digests, or add a signature to such a list
    Attest(Attest),
    /// Verify the signatures of such a list, and its files
    Check(Check),
    /// Add a signature to a firmware image that MCUboot's imgtool made
    SignImage(SignImage),
    /// Verify the Falcon signatures of such an image
    VerifyImage(VerifyImage),
    /// Print the public key of any key file, certificate or request
    Pubkey(Pubkey),
    /// Explain a key, a signature or a firmware image
    Inspect(Inspect),
    /// Convert keys, signatures and NIST signed messages
    #[command(subcommand)]
    Convert(Convert),
    /// Print FN-DSA's message representative of a file in hex, for `sign --mu`
    Mu(Mu),
    /// Measure this machine's speeds on one core
    Speed(Speed),
    /// List the usable back ends, best first
    Backends,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

#[derive(Args)]
pub struct SchemeHint {
    /// The scheme of raw input, which is otherwise Falcon
    #[arg(long, value_parser = one_of!(Scheme))]
    pub scheme: Option<Scheme>,
}

#[derive(Args)]
pub struct PassphraseSource {
    /// Take the passphrase from the first line of a file
    #[arg(long, value_name = "FILE", conflicts_with = "passphrase_env")]
    pub passphrase_file: Option<PathBuf>,
    /// Take the passphrase from an environment variable
    #[arg(long, value_name = "VARIABLE")]
    pub passphrase_env: Option<String>,
}

#[derive(Args)]
pub struct PrivateKey {
    /// The private key's file
    #[arg(short, long, required_unless_present = "key_env", conflicts_with = "key_env")]
    pub key: Option<PathBuf>,
    /// Take the private key's text from an environment variable
    #[arg(long, value_name = "VARIABLE")]
    pub key_env: Option<String>,
    #[command(flatten)]
    pub hint: SchemeHint,
    #[command(flatten)]
    pub passphrase: PassphraseSource,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
#[group(multiple = false)]
pub struct Engine {
    /// Sign with the rounding engine, the fastest [default for falcon-512 and falcon-1024]
    #[arg(long, help_heading = "Engine")]
    pub rounding: bool,
    /// Sign with the reference implementation's sampler [default for the other schemes]
    #[arg(long, help_heading = "Engine")]
    pub reference: bool,
    /// Sign in fixed point (not FIPS 206's arithmetic)
    #[arg(long, help_heading = "Engine")]
    pub fixed_point: bool,
}

#[derive(Args)]
pub struct TrustedKeys {
    /// A public key, a certificate or request that holds one, a bundle or a folder; may be repeated
    #[arg(short, long, value_name = "PUB", required = true)]
    pub public_key: Vec<PathBuf>,
    #[command(flatten)]
    pub hint: SchemeHint,
}

#[derive(Args)]
pub struct SignatureEncoding {
    /// How the signature is spelt
    #[arg(
        long,
        value_parser = PossibleValuesParser::new(["raw", "base64", "hex"]).try_map(|name| name.parse::<Encoding>()),
        default_value = "raw"
    )]
    pub encoding: Encoding,
}

#[derive(Args)]
pub struct Overwrite {
    /// Replace files that exist
    #[arg(short, long)]
    pub force: bool,
}

#[derive(Args, Clone)]
pub struct Mode {
    /// FN-DSA: bind to a context of up to 255 bytes
    #[arg(long, value_name = "TEXT", conflicts_with = "context_hex")]
    pub context: Option<String>,
    /// FN-DSA: the context in hex
    #[arg(long, value_name = "HEX")]
    pub context_hex: Option<String>,
    /// FN-DSA: hash the file first, and use the pre-hash mode
    #[arg(long, value_name = "HASH", value_parser = one_of!(PreHash), ignore_case = true)]
    pub prehash: Option<PreHash>,
}

#[derive(Args, Clone)]
pub struct Messages {
    #[command(flatten)]
    pub mode: Mode,
    /// FN-DSA: each FILE holds the output of `tercel mu`, or its 64 bytes
    #[arg(long, conflicts_with_all = ["context", "context_hex", "prehash"])]
    pub mu: bool,
    /// Threads for many files [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Print failures only
    #[arg(short, long)]
    pub quiet: bool,
    /// The messages
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum SeedFormat {
    /// All the bytes of the file
    Raw,
    Hex,
    Base64,
    /// The 25 words of an Algorand account
    AlgorandWords,
}

#[derive(Args)]
pub struct Keygen {
    /// Write NAME.key and NAME.pub
    #[arg(short, long, value_name = "NAME")]
    pub output: PathBuf,
    /// The fn-dsa-pre1 schemes are provisional, and not FIPS 206 [default: falcon-512;
    /// falcon-det-1024 for algorand-words, which also gives falcon-det-512]
    #[arg(long, value_parser = one_of!(Scheme))]
    pub scheme: Option<Scheme>,
    /// Derive a Falcon key from a seed of 32 bytes or more
    #[arg(long, value_name = "FILE")]
    pub seed_file: Option<PathBuf>,
    /// How the seed is written [default: raw, unless the file is text]
    #[arg(long, value_name = "FORMAT", requires = "seed_file")]
    pub seed_format: Option<SeedFormat>,
    /// Accept a shorter seed, to recover an old key
    #[arg(long, requires = "seed_file")]
    pub allow_short_seed: bool,
    /// Leave the private key unencrypted
    #[arg(long, conflicts_with_all = ["passphrase_file", "passphrase_env"])]
    pub no_passphrase: bool,
    #[command(flatten)]
    pub passphrase: PassphraseSource,
    #[command(flatten)]
    pub overwrite: Overwrite,
}

#[derive(Args)]
pub struct Sign {
    #[command(flatten)]
    pub key: PrivateKey,
    /// Where the signature of a single file goes [default: FILE.sig]
    #[arg(short, long, value_name = "SIG")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub encoding: SignatureEncoding,
    /// The signature form [default: compressed; padded for FN-DSA and under a padded OID]
    #[arg(long, value_parser = one_of!(Form))]
    pub format: Option<Form>,
    /// FN-DSA: sample from eight SHAKE256 streams
    #[arg(long)]
    pub parallel_generator: bool,
    #[command(flatten)]
    pub messages: Messages,
    /// Replace a file that is not a signature
    #[arg(short, long)]
    pub force: bool,
}

#[derive(Args)]
pub struct SignImage {
    #[command(flatten)]
    pub key: PrivateKey,
    /// Where the signed image goes [default: IMAGE itself]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub overwrite: Overwrite,
    /// Leave the image as it is, and print the value for `imgtool sign --custom-tlv 0xfa`
    #[arg(long, conflicts_with_all = ["output", "force", "slot_size", "trailer_size"])]
    pub protected: bool,
    /// The slot that the image must fit [default: a padded image's length, or else 0x80400]
    #[arg(long, value_name = "BYTES", value_parser = crate::mcuboot::parse_size)]
    pub slot_size: Option<usize>,
    /// How much of the slot's end to leave free [default: MCUboot's trailer for 128 sectors]
    #[arg(long, value_name = "BYTES", value_parser = crate::mcuboot::parse_size)]
    pub trailer_size: Option<usize>,
    /// Sign although Tercel's bootloader or a stock MCUboot would refuse the result
    #[arg(long)]
    pub custom_loader: bool,
    /// The output of `imgtool sign`, in binary
    pub image: PathBuf,
}

#[derive(Args)]
pub struct VerifyImage {
    #[command(flatten)]
    pub keys: TrustedKeys,
    /// A signed image, in binary
    pub image: PathBuf,
}

#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    pub keys: TrustedKeys,
    /// The signature of a single file [default: FILE.sig]
    #[arg(short, long, value_name = "SIG")]
    pub signature: Option<PathBuf>,
    /// Accept only this signature form; compressed-or-padded is the set that PQClean accepts
    /// [default: any; padded under a padded OID]
    #[arg(long, value_parser = Accepted::parser())]
    pub format: Option<Accepted>,
    #[command(flatten)]
    pub messages: Messages,
}

#[derive(Args)]
pub struct ReleaseFolder {
    /// The folder that the names in the envelope start from [default: the envelope's]
    #[arg(short = 'C', long, value_name = "FOLDER")]
    pub directory: Option<PathBuf>,
}

#[derive(Args)]
pub struct Attest {
    #[command(flatten)]
    pub key: PrivateKey,
    /// The envelope to write [default with --add: the same one]
    #[arg(short, long, value_name = "ENVELOPE", required_unless_present = "add")]
    pub output: Option<PathBuf>,
    /// Compare the files of an existing envelope, and add a signature to it
    #[arg(long, value_name = "ENVELOPE", conflicts_with_all = ["comment", "exclude", "paths"])]
    pub add: Option<PathBuf>,
    /// A comment, which is signed too
    #[arg(short = 'm', long, value_name = "TEXT")]
    pub comment: Option<String>,
    /// Leave out what matches, such as '*.log' or '/build'; `check` will pass over it too
    #[arg(long, value_name = "PATTERN")]
    pub exclude: Vec<String>,
    #[command(flatten)]
    pub folder: ReleaseFolder,
    /// Threads for many files [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub overwrite: Overwrite,
    /// Files, and folders with everything in them
    #[arg(value_name = "PATH", required_unless_present = "add")]
    pub paths: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub keys: TrustedKeys,
    /// How many distinct keys must have signed
    #[arg(short, long, value_name = "N", default_value = "1")]
    pub threshold: NonZeroUsize,
    #[command(flatten)]
    pub folder: ReleaseFolder,
    /// Fail on any other file in the envelope's folder, and not only in the attested ones
    #[arg(long, conflicts_with = "files")]
    pub exact: bool,
    /// Accept files that were added to an attested folder
    #[arg(long, conflicts_with_all = ["exact", "files"])]
    pub allow_added: bool,
    /// Threads for many files [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Print failures only
    #[arg(short, long)]
    pub quiet: bool,
    /// The file that `tercel attest` wrote
    pub envelope: PathBuf,
    /// Check only these files, such as the ones that were downloaded [default: all]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Pubkey {
    /// A private or public key, a certificate or a request
    #[arg(value_name = "KEYFILE")]
    pub file: PathBuf,
    #[command(flatten)]
    pub hint: SchemeHint,
    /// Print the key's bytes alone
    #[arg(long, conflicts_with = "c_array")]
    pub raw: bool,
    /// Print a C array with this name
    #[arg(long, value_name = "SYMBOL")]
    pub c_array: Option<String>,
    #[command(flatten)]
    pub passphrase: PassphraseSource,
}

#[derive(Args)]
pub struct Inspect {
    /// A key, certificate, request, signature or NIST signed message
    pub file: PathBuf,
    #[command(flatten)]
    pub hint: SchemeHint,
    #[command(flatten)]
    pub passphrase: PassphraseSource,
}

#[derive(Subcommand)]
pub enum Convert {
    /// Change a key's encoding, layout, OID or passphrase
    Key(ConvertKey),
    /// Change a signature's form or encoding
    Signature {
        #[command(flatten)]
        files: Conversion,
        /// The new form [default: the input's]
        #[arg(long, value_parser = one_of!(Form))]
        format: Option<Form>,
        #[command(flatten)]
        encoding: SignatureEncoding,
    },
    /// Join a file and its Falcon signature into a NIST signed message
    ToSignedMessage {
        #[command(flatten)]
        files: Conversion,
        /// The signature to read [default: FILE.sig]
        #[arg(short, long, value_name = "SIG")]
        signature: Option<PathBuf>,
    },
    /// Split a NIST signed message into the message and its signature, without verifying
    FromSignedMessage {
        #[command(flatten)]
        files: Conversion,
        /// The signature to write [default: OUT.sig]
        #[arg(short, long, value_name = "SIG")]
        signature: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct Conversion {
    /// The file to read
    pub file: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    #[command(flatten)]
    pub hint: SchemeHint,
    #[command(flatten)]
    pub overwrite: Overwrite,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Oid {
    Compressed,
    Padded,
}

#[derive(Args)]
pub struct ConvertKey {
    #[command(flatten)]
    pub files: Conversion,
    /// raw, hex and base64 are the key alone, without a container
    #[arg(long, value_parser = one_of!(Encoding), default_value = "pem")]
    pub encoding: Encoding,
    /// Falcon's layout [default: oqs-sk-pk for a private key, raw for a public one]
    #[arg(long, value_parser = one_of!(Layout))]
    pub layout: Option<Layout>,
    /// The signature form that Falcon's OID announces [default: the input's]
    #[arg(long)]
    pub oid: Option<Oid>,
    /// Write only the public key
    #[arg(long, group = "protection")]
    pub public: bool,
    #[command(flatten)]
    pub passphrase: PassphraseSource,
    /// Leave the private key unencrypted
    #[arg(long, group = "protection")]
    pub no_passphrase: bool,
    /// Ask for a new passphrase
    #[arg(long, group = "protection")]
    pub change_passphrase: bool,
    /// Take a new passphrase from the first line of a file
    #[arg(long, value_name = "FILE", group = "protection")]
    pub new_passphrase_file: Option<PathBuf>,
    /// Take a new passphrase from an environment variable
    #[arg(long, value_name = "VARIABLE", group = "protection")]
    pub new_passphrase_env: Option<String>,
}

#[derive(Args)]
pub struct Mu {
    /// The signer's public key
    #[arg(short, long, value_name = "PUB")]
    pub public_key: PathBuf,
    #[command(flatten)]
    pub hint: SchemeHint,
    #[command(flatten)]
    pub mode: Mode,
    /// The message
    pub file: PathBuf,
}

#[derive(Args)]
pub struct Speed {
    /// Measure only this scheme
    #[arg(long, value_parser = one_of!(Scheme))]
    pub scheme: Option<Scheme>,
    /// The time for each figure
    #[arg(long, default_value = "100", value_name = "N")]
    pub milliseconds: u32,
    #[command(flatten)]
    pub engine: Engine,
}
