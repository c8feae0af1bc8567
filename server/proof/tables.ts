export interface ProofTables {}
