import type { Authentication } from '#core/model/prompt';
import { objectionToUrl } from '#core/prompt/request';
import { originOf } from '#core/services/addresses';
import { allowEndpoint } from '#workbench/runs/connections';
import { useState, type ReactNode } from 'react';
import { SelectField, TextField } from '../kit/fields';
import { SecretPicker } from '../settings/SecretPicker';
import { PairsField } from './PairsField';
import { objectionToHeader, objectionToName, type RequestValues } from './request-form';
import { TemplateField } from './TemplateField';

const methods = [
  { value: 'GET', label: 'GET' },
  { value: 'POST', label: 'POST' },
] as const;
const schemes = [
  { value: 'none', label: 'None' },
  { value: 'bearer', label: 'Bearer token' },
  { value: 'api-key', label: 'API key' },
  { value: 'basic', label: 'Basic' },
] as const;

interface RequestFieldsProps {
  readonly values: RequestValues;
  readonly onChange: (values: RequestValues) => void;
}

export function RequestFields({ values, onChange }: RequestFieldsProps): ReactNode {
  const { url, method, query, headers, body, auth } = values;
  const change = (changes: Partial<RequestValues>): void => onChange({ ...values, ...changes });
  const changeAuth = (changes: Partial<Authentication>): void =>
    change({ auth: auth && { ...auth, ...changes } });
  const urlError = objectionToUrl(url.trim());
  // The address also follows an edit made elsewhere, which is not the user's word.
  const [typed, setTyped] = useState<{ url: string; from?: string }>();
  const allowIfTyped = (): void => {
    if (!urlError && typed?.url === url && originOf(url) !== typed.from) allowEndpoint(url);
  };
  const typeAddress = (next: string): void => {
    setTyped({ url: next, from: typed?.url === url ? typed.from : originOf(url) });
    change({ url: next });
  };
  return (
    <>
      <div className="row endpoint" onBlur={allowIfTyped}>
        <SelectField
          label="Method"
          value={method}
          options={methods}
          onChange={(chosen) => change({ method: chosen })}
        />
        <TemplateField
          label="Endpoint"
          placeholder="http://127.0.0.1:8000/search"
          value={url}
          error={url.length > 8 ? urlError : undefined}
          onChange={({ target }) => typeAddress(target.value)}
        />
      </div>
      <PairsField
        noun="Parameter"
        pairs={query}
        objectionTo={(name) => objectionToName(name, query)}
        onChange={(pairs) => change({ query: pairs })}
      />
      <PairsField
        noun="Header"
        pairs={headers}
        objectionTo={(name) => objectionToHeader(name, headers)}
        onChange={(pairs) => change({ headers: pairs })}
      />
      {method === 'POST' && (
        <TemplateField
          label="Body"
          rows={3}
          placeholder='{"query": "{{ column }}"}'
          hint="JSON, unless a Content-Type header says otherwise."
          value={body}
          onChange={({ target }) => change({ body: target.value })}
        />
      )}
      <div className="row">
        <SelectField
          label="Authentication"
          value={auth?.type ?? 'none'}
          options={schemes}
          onChange={(type) =>
            change({
              auth:
                type === 'none'
                  ? undefined
                  : {
                      type,
                      credential: auth?.credential,
                      secretEnv: auth?.secretEnv,
                      ...(type === 'api-key' && { header: 'X-API-Key' }),
                    },
            })
          }
        />
        {auth?.type === 'api-key' && (
          <TextField
            label="Key header"
            mono
            value={auth.header ?? ''}
            onChange={(header) => changeAuth({ header })}
          />
        )}
        {auth?.type === 'basic' && (
          <TextField
            label="User name"
            value={auth.username ?? ''}
            onChange={(username) => changeAuth({ username })}
          />
        )}
      </div>
      {auth && !urlError && (
        <SecretPicker
          url={url.trim()}
          value={auth.credential}
          onChange={(credential) => changeAuth({ credential })}
        />
      )}
    </>
  );
}
