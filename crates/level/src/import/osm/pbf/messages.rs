//! The protocol buffers of a PBF file, with only the fields that are read.

use prost::Message;

#[derive(Message)]
pub(super) struct BlobHeader {
    #[prost(string, tag = "1")]
    pub(super) kind: String,
    #[prost(uint32, tag = "3")]
    pub(super) size: u32,
}

#[derive(Message)]
pub(super) struct Blob {
    #[prost(bytes = "vec", optional, tag = "1")]
    pub(super) raw: Option<Vec<u8>>,
    #[prost(bytes = "vec", optional, tag = "3")]
    pub(super) zlib: Option<Vec<u8>>,
}

#[derive(Message)]
pub(super) struct Header {
    #[prost(message, optional, tag = "1")]
    pub(super) bounds: Option<Bounds>,
    #[prost(string, repeated, tag = "4")]
    pub(super) required: Vec<String>,
}

#[derive(Message)]
pub(super) struct Bounds {
    #[prost(sint64, tag = "1")]
    pub(super) west: i64,
    #[prost(sint64, tag = "2")]
    pub(super) east: i64,
    #[prost(sint64, tag = "3")]
    pub(super) north: i64,
    #[prost(sint64, tag = "4")]
    pub(super) south: i64,
}

#[derive(Message)]
pub(super) struct Block {
    #[prost(message, optional, tag = "1")]
    pub(super) strings: Option<Strings>,
    #[prost(message, repeated, tag = "2")]
    pub(super) groups: Vec<Group>,
    #[prost(int32, optional, tag = "17")]
    pub(super) granularity: Option<i32>,
    #[prost(int64, tag = "19")]
    pub(super) lat_offset: i64,
    #[prost(int64, tag = "20")]
    pub(super) lon_offset: i64,
}

#[derive(Message)]
pub(super) struct Strings {
    #[prost(bytes = "vec", repeated, tag = "1")]
    pub(super) all: Vec<Vec<u8>>,
}

#[derive(Message)]
pub(super) struct Group {
    #[prost(message, repeated, tag = "1")]
    pub(super) nodes: Vec<Node>,
    #[prost(message, optional, tag = "2")]
    pub(super) dense: Option<DenseNodes>,
    #[prost(message, repeated, tag = "3")]
    pub(super) ways: Vec<Way>,
    #[prost(message, repeated, tag = "4")]
    pub(super) relations: Vec<Relation>,
}

#[derive(Message)]
pub(super) struct Node {
    #[prost(sint64, tag = "1")]
    pub(super) id: i64,
    #[prost(uint32, repeated, tag = "2")]
    pub(super) keys: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    pub(super) values: Vec<u32>,
    #[prost(sint64, tag = "8")]
    pub(super) lat: i64,
    #[prost(sint64, tag = "9")]
    pub(super) lon: i64,
}

#[derive(Message)]
pub(super) struct DenseNodes {
    #[prost(sint64, repeated, tag = "1")]
    pub(super) ids: Vec<i64>,
    #[prost(sint64, repeated, tag = "8")]
    pub(super) lats: Vec<i64>,
    #[prost(sint64, repeated, tag = "9")]
    pub(super) lons: Vec<i64>,
    #[prost(uint32, repeated, tag = "10")]
    pub(super) tags: Vec<u32>,
}

#[derive(Message)]
pub(super) struct Way {
    #[prost(int64, tag = "1")]
    pub(super) id: i64,
    #[prost(uint32, repeated, tag = "2")]
    pub(super) keys: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    pub(super) values: Vec<u32>,
    #[prost(sint64, repeated, tag = "8")]
    pub(super) nodes: Vec<i64>,
    #[prost(sint64, repeated, tag = "9")]
    pub(super) lats: Vec<i64>,
    #[prost(sint64, repeated, tag = "10")]
    pub(super) lons: Vec<i64>,
}

#[derive(Message)]
pub(super) struct Relation {
    #[prost(int64, tag = "1")]
    pub(super) id: i64,
    #[prost(uint32, repeated, tag = "2")]
    pub(super) keys: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    pub(super) values: Vec<u32>,
    #[prost(uint32, repeated, tag = "8")]
    pub(super) roles: Vec<u32>,
    #[prost(sint64, repeated, tag = "9")]
    pub(super) members: Vec<i64>,
    #[prost(uint32, repeated, tag = "10")]
    pub(super) kinds: Vec<u32>,
}
